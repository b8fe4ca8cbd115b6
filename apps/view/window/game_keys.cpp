#include "view/games/maze.hpp"
#include "view/games/pinball.hpp"
#include "view/games/pool.hpp"
#include "view/window/keys.hpp"

#include <numbers>

namespace carom::view {
namespace {

using Press = const KeyPress&;

constexpr double degree = std::numbers::pi / 180;

template <Pinball::Button button> void hold(Press on) {
    on.sandbox.game_as<Pinball>()->set_button(on.bench(), button, on.down);
}

void tilt_maze(Press on) {
    using enum Maze::Side;
    const Maze::Side sideways = on.key == SDLK_LEFT ? left : right;
    const Maze::Side side = on.key == SDLK_UP ? back : on.key == SDLK_DOWN ? front : sideways;
    on.sandbox.game_as<Maze>()->set_side(on.bench(), side, on.down);
}

Pool& pool_of(Press on) { return *on.sandbox.game_as<Pool>(); }

/// 1 for the first key, -1 for the second, and a tenth of that with Shift.
double step(Press on, SDL_Keycode forward, SDL_Keycode back) {
    return (int{on.key == forward} - int{on.key == back}) * (on.shift ? 0.1 : 1);
}

void turn_aim(Press on) {
    const double anticlockwise = on.sandbox.look.y_down ? -1 : 1;
    pool_of(on).turn_aim(0.2 * degree * anticlockwise * step(on, SDLK_LEFT, SDLK_RIGHT));
}

void adjust_cue(Press on) {
    Shot shot = pool_of(on).shot();
    shot.power += 0.05 * step(on, SDLK_UP, SDLK_DOWN);
    shot.tip += Vec2{step(on, SDLK_d, SDLK_a), step(on, SDLK_w, SDLK_s)} * 0.1;
    shot.elevation += 5 * degree * step(on, SDLK_e, SDLK_q);
    pool_of(on).set_shot(shot);
}

void shoot(Press on) { pool_of(on).shoot(on.bench()); }

} // namespace

std::span<const Shortcut> game_shortcuts(const Sandbox& sandbox) {
    using enum Pinball::Button;
    // clang-format off
    static const std::vector<Shortcut> pinball{
        {{SDLK_LEFT, SDLK_z}, "←, Z", "Left flipper", hold<left>, Acts::while_held},
        {{SDLK_RIGHT, SDLK_SLASH}, "→, /", "Right flipper", hold<right>, Acts::while_held},
        {{SDLK_DOWN, SDLK_RETURN}, "↓, Enter", "Pull the plunger; new ball", hold<plunger>,
         Acts::while_held}};
    static const std::vector<Shortcut> pool{
        {{SDLK_LEFT, SDLK_RIGHT}, "← →", "Aim; with Shift, finely", turn_aim, Acts::repeatedly},
        {{SDLK_UP, SDLK_DOWN}, "↑ ↓", "Power", adjust_cue, Acts::repeatedly},
        {{SDLK_w, SDLK_a, SDLK_s, SDLK_d}, "W A S D", "Move the tip", adjust_cue, Acts::repeatedly},
        {{SDLK_q, SDLK_e}, "Q, E", "Lower or raise the cue", adjust_cue, Acts::repeatedly},
        {{SDLK_RETURN, SDLK_KP_ENTER}, "Enter", "Strike", shoot}};
    static const std::vector<Shortcut> maze{
        {{SDLK_LEFT, SDLK_UP, SDLK_RIGHT, SDLK_DOWN}, "← ↑ → ↓", "Tilt the board", tilt_maze,
         Acts::while_held}};
    // clang-format on
    if (sandbox.game_as<Maze>() != nullptr) return maze;
    if (sandbox.game_as<Pinball>() != nullptr) return pinball;
    if (sandbox.game_as<Pool>() != nullptr) return pool;
    return {};
}

} // namespace carom::view
