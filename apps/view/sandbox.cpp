#include "view/sandbox.hpp"

#include "draw/compose.hpp"
#include "formats/errors.hpp"
#include "formats/load_scene.hpp"
#include "formats/output_file.hpp"
#include "formats/text.hpp"
#include "view/annotations.hpp"

namespace carom::view {
namespace {

constexpr double notice_seconds = 4;
constexpr std::size_t longest_name = 80;

/// Standard input, a pipe or a device could keep the window waiting for ever.
void require_plain_file(const std::string& name) {
    std::error_code unknown;
    if (name == "-" || std::filesystem::is_other(name, unknown)) {
        throw formats::InputError(formats::printable(name) + " is not an ordinary file");
    }
}

} // namespace

Sandbox::Sandbox(std::string name, formats::AnyScene scene, draw::Look first_look)
    : look(first_look) {
    open(std::move(name), std::move(scene));
}

bool Sandbox::open(const std::string& name) {
    try {
        require_plain_file(name);
        formats::Warnings warnings;
        open(name, formats::load_scene(name, {}, &warnings));
        if (!warnings.empty()) tell("Opened " + formats::shortened(name, longest_name), warnings);
        return true;
    } catch (const std::exception& error) {
        complain("Cannot open " + formats::shortened(name, longest_name), error);
        return false;
    }
}

void Sandbox::open(std::string name, formats::AnyScene scene) {
    as_opened_ = draw::Stage(std::move(scene));
    name_ = std::move(name);
    restart();
    bench_->player.set_speed(1);
    bench_->player.play();
}

void Sandbox::restart() {
    if (!as_opened_) return;
    auto fresh = std::make_unique<Workbench>(*as_opened_, look.y_down);
    if (bench_) {
        fresh->viewport = bench_->viewport;
        fresh->player.set_speed(bench_->player.speed());
        if (bench_->player.playing()) fresh->player.play();
    }
    bench_ = std::move(fresh);
    notice.reset();
    cancel_gesture();
}

bool Sandbox::save(const std::string& path) {
    const std::string shown = formats::shortened(path, longest_name);
    formats::Warnings losses;
    try {
        require_plain_file(path);
        formats::OutputFile file{formats::Destination(path)};
        losses = bench_->player.stage().write(file.stream(), formats::format_to_write(path));
        file.commit();
    } catch (const std::exception& error) {
        complain("Cannot save " + shown, error);
        return false;
    }
    tell("Saved " + shown, losses);
    return true;
}

void Sandbox::update(double elapsed, double budget) {
    if (notice && !notice->is_error && (notice->seconds_left -= elapsed) < 0) notice.reset();
    if (pressed_) attempt([&] { tool_->hold(*bench_, elapsed); });
    try {
        bench_->player.update(elapsed, budget);
    } catch (const std::exception& error) {
        bench_->player.pause();
        complain("The scene cannot go on", error);
    }
}

void Sandbox::compose(std::optional<Vec2> pointer, draw::Picture& picture) {
    Workbench& bench = *bench_;
    const draw::Projection view = bench.view();
    const std::optional<Contact>& contact = bench.player.contact();
    draw::Subject subject{bench.state(), bench.player.stage().scales(), bench.trails};
    draw::Look shown = look;
    if (contact) {
        subject.spotlight = {contact->after.front().id, contact->after.back().id};
        shown.arrows = shown.trails = false;
    }
    draw::compose(subject, shown, view, picture);

    draw::Pen pen(picture.in_front, view);
    if (const draw::Ball* ball = bench.selected_ball()) draw_selection(pen, *ball);
    if (contact) draw_contact(pen, *contact);
    if (pointer) tool_->preview(bench, *pointer, pen);
}

void Sandbox::choose_tool(std::size_t index) {
    if (index >= tool_kinds().size()) return;
    tool_index_ = index;
    tool_ = tool_kinds()[index].make();
    pressed_ = false;
}

void Sandbox::press(Pointer pointer) {
    pressed_ = true;
    attempt([&] { tool_->press(*bench_, pointer); });
}

void Sandbox::move(Pointer pointer) {
    if (pressed_) attempt([&] { tool_->drag(*bench_, pointer); });
}

void Sandbox::release(Pointer pointer) {
    if (pressed_) attempt([&] { tool_->release(*bench_, pointer); });
    pressed_ = false;
}

void Sandbox::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        tell(formats::printable(error.what()));
    }
}

void Sandbox::tell(std::string message, const std::vector<std::string>& details) {
    const double seconds = notice_seconds * static_cast<double>(1 + details.size());
    notice = Notice{.title = std::move(message), .details = details, .seconds_left = seconds};
}

void Sandbox::complain(std::string title, const std::exception& error) {
    const auto* input = dynamic_cast<const formats::InputError*>(&error);
    notice = Notice{.title = std::move(title), .is_error = true};
    for (const std::string& line :
         input != nullptr ? input->problems() : std::vector<std::string>{error.what()}) {
        notice->details.push_back(formats::printable(line));
    }
}

} // namespace carom::view
