#include "view/window/app.hpp"

#include "text/text.hpp"

#include <fmt/format.h>

#include <thread>
#include <utility>

namespace carom::view {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Simulation may take as long as drawing does, within these limits, in seconds.
constexpr double least_budget = 0.010;
constexpr double most_budget = 0.040;
/// For a driver that does not wait for the screen.
constexpr Seconds shortest_frame{1.0 / 150};
/// Dear ImGui needs a few frames to settle after the last input.
constexpr int frames_before_rest = 4;
constexpr int rest_milliseconds = 250;

} // namespace

App::App(Sandbox& sandbox, const WindowOptions& options) : sandbox_(sandbox), window_(options) {
    prepare(); // Lays out the scene, so that the first click finds it.
    paint();
}

void App::prepare() {
    sandbox_.observe();
    window_.begin_frame(input_.mouse_for_interface());
    interface_.show(sandbox_, window_.scale());
    sandbox_.compose(input_.pointer_in_scene(), picture_);
}

void App::paint() {
    painter_.paint(picture_, sandbox_.bench().viewport, window_.pixels());
    window_.end_frame();
    if (!window_.minimised()) window_.present();
}

bool App::changes_by_itself() const {
    return sandbox_.bench().player.activity() != Player::Activity::paused || interface_.busy() ||
           (sandbox_.notice && !sandbox_.notice->is_error) || ImGui::GetIO().WantTextInput;
}

std::string App::title() const {
    const Player& player = sandbox_.bench().player;
    std::string state;
    if (player.lagging()) state = " (slowed down)";
    if (player.activity() == Player::Activity::paused) {
        state = fmt::format(" (paused at {:.6g})", player.stage().time());
    }
    return fmt::format("{}{} - carom", formats::shortened(sandbox_.name(), 100), state);
}

void App::run() {
    Clock::time_point last = Clock::now();
    double budget = least_budget;
    for (int still_frames = 0; !input_.wants_to_quit();) {
        if (still_frames >= frames_before_rest) {
            if (SDL_WaitEventTimeout(nullptr, rest_milliseconds) == 0) continue;
            last = Clock::now();
        }
        std::this_thread::sleep_for(shortest_frame - (Clock::now() - last));
        const bool touched = input_.poll();
        still_frames = touched || changes_by_itself() ? 0 : still_frames + 1;

        const Clock::time_point began = Clock::now();
        sandbox_.update(Seconds(began - std::exchange(last, began)).count(), budget);
        const Clock::time_point simulated = Clock::now();
        prepare();
        paint();
        window_.set_title(title());
        budget = std::clamp(Seconds(Clock::now() - simulated).count(), least_budget, most_budget);
    }
}

} // namespace carom::view
