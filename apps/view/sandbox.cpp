#include "view/sandbox.hpp"

#include "draw/compose.hpp"
#include "formats/load_scene.hpp"
#include "formats/mesh/read_mesh.hpp"
#include "text/errors.hpp"
#include "text/output_file.hpp"
#include "text/text.hpp"
#include "view/annotations.hpp"
#include "view/games/maze.hpp"
#include "view/games/pinball.hpp"
#include "view/games/pool.hpp"
#include "view/mesh_scene.hpp"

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

std::unique_ptr<Game> game_in(Workbench& bench) {
    // Pool and pinball bring their first ball back from the pocket.
    const auto removes = [](const draw::Obstacle& one) { return one.shape.removes; };
    if (std::ranges::any_of(bench.state().obstacles, removes)) return Maze::find_in(bench);
    if (std::unique_ptr<Game> pool = Pool::find_in(bench)) return pool;
    if (std::unique_ptr<Game> pinball = Pinball::find_in(bench)) return pinball;
    return Maze::find_in(bench);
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
        open(name, formats::is_mesh_file(name) ? scene_around(formats::read_mesh(name))
                                               : formats::load_scene(name, {}, &warnings));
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
    if (game_) choose_tool(tool_kinds().size());
    bench_->player.set_speed(1);
    bench_->player.play();
    if (game_) game_->update(*bench_);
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
    game_ = game_in(*bench_);
    notice.reset();
    choose_tool(tool_index_ < tools().size() ? tool_index_ : 0);
}

void Sandbox::undo() {
    cancel_gesture();
    if (!bench_->player.undo()) tell("There is nothing to undo.");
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
    if (pressed_) attempt([&] { tool().hold(*bench_, elapsed); });
    try {
        end_lost_hold();
        bench_->player.update(elapsed, budget);
        if (game_) game_->update(*bench_);
    } catch (const std::exception& error) {
        bench_->player.pause();
        complain("The scene cannot go on", error);
    }
}

void Sandbox::end_lost_hold() {
    Player& player = bench_->player;
    if (pressed_ || player.stage().held() == BallId{}) return;
    const bool replays = player.history().edit_after(player.edits_made()) != nullptr;
    if (replays || player.activity() == Player::Activity::seeking) return;
    player.follow_up([](draw::Stage& stage) { stage.let_go(); });
}

void Sandbox::compose(std::optional<Vec2> pointer, draw::Picture& picture) {
    Workbench& bench = *bench_;
    const draw::Projection view = bench.view();
    const std::optional<Contact>& contact = bench.player.contact();
    draw::Subject subject{bench.state(), bench.player.stage().scales(), bench.trails};
    draw::Look shown = look;
    if (contact) {
        subject.spotlight = {contact->after.front().id, contact->after.back().id};
        shown.arrows = shown.trails = shown.force_chains = false;
    }
    draw::compose(subject, shown, view, picture);

    draw::Pen pen(picture.in_front, view);
    if (const draw::Ball* ball = bench.selected_ball()) draw_selection(pen, *ball);
    if (const draw::Obstacle* obstacle = bench.selected_obstacle()) {
        draw_outline(pen, *obstacle, {draw::color::ink, 2});
    }
    if (contact) draw_contact(pen, *contact);
    if (game_) attempt([&] { game_->draw(bench, pen); });
    if (pointer) tool().preview(bench, *pointer, pen);
}

std::vector<ToolKind> Sandbox::tools() const {
    std::vector<ToolKind> kinds(tool_kinds().begin(), tool_kinds().end());
    if (game_) kinds.push_back({"Play", "Play the game with the mouse", nullptr});
    return kinds;
}

void Sandbox::choose_tool(std::size_t index) {
    if (index >= tools().size()) return;
    tool_index_ = index;
    tool_ = index < tool_kinds().size() ? tool_kinds()[index].make() : nullptr;
    if (game_) game_->cancel();
    bench_->player.join_edits(false);
    pressed_ = false;
}

void Sandbox::press(Pointer pointer) {
    pressed_ = true;
    bench_->player.join_edits(true);
    attempt([&] { tool().press(*bench_, pointer); });
}

void Sandbox::move(Pointer pointer) {
    attempt([&] { pressed_ ? tool().drag(*bench_, pointer) : tool().hover(*bench_, pointer); });
}

void Sandbox::release(Pointer pointer) {
    if (pressed_) attempt([&] { tool().release(*bench_, pointer); });
    bench_->player.join_edits(false);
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
