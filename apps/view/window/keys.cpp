#include "view/window/keys.hpp"

#include <SDL_events.h>

namespace carom::view {
namespace {

using Press = const KeyPress&;

void play_or_pause(Press on) { on.player().playing() ? on.player().pause() : on.player().play(); }
void step_frame(Press on) { on.player().step_frames(on.key == SDLK_PERIOD ? 1 : -1); }
void next_collision(Press on) { on.player().find_next_collision(); }
void restart(Press on) { on.sandbox.restart(); }
void undo(Press on) { on.sandbox.undo(); }
void choose_tool(Press on) { on.sandbox.choose_tool(on.key - SDLK_1); }
void switch_off_gravity(Press on) { on.bench().point_gravity({}); }
void toggle_trails(Press on) { on.sandbox.look.trails ^= true; }
void toggle_arrows(Press on) { on.sandbox.look.arrows ^= true; }
void toggle_force_chains(Press on) { on.sandbox.look.force_chains ^= true; }
void toggle_y(Press on) { on.bench().reset_camera(on.sandbox.look.y_down ^= true); }
void toggle_panel(Press on) { on.sandbox.shows_panel ^= true; }
void fit(Press on) { on.bench().reset_camera(on.sandbox.look.y_down); }
template <Dialog dialog> void open(Press on) { on.interface.open_dialog(dialog, on.sandbox); }

void change_speed(Press on) {
    const bool slower = on.key == SDLK_MINUS || on.key == SDLK_KP_MINUS;
    on.player().set_speed(on.player().speed() * (slower ? 0.5 : 2));
}

void seek_an_end(Press on) {
    const History& history = on.player().history();
    on.player().seek(on.key == SDLK_HOME ? history.start() : history.end());
}

void turn_gravity(Press on) {
    const auto along = [&](SDL_Keycode forward, SDL_Keycode back) {
        return int{on.key == forward} - int{on.key == back};
    };
    on.bench().point_gravity({along(SDLK_RIGHT, SDLK_LEFT), along(SDLK_UP, SDLK_DOWN)});
}

void delete_selected(Press on) { on.bench().remove_selected(); }

void cycle_coloring(Press on) {
    using enum draw::Coloring;
    draw::Coloring& coloring = on.sandbox.look.coloring;
    coloring = coloring == own ? speed : coloring == speed ? sleep : own;
}

void back_out(Press on) {
    if (on.sandbox.is_under_way()) return on.sandbox.cancel_gesture();
    if (on.sandbox.notice) return on.sandbox.notice.reset();
    on.bench().select({});
}

void quit(Press /*on*/) {
    SDL_Event event{};
    event.type = SDL_QUIT;
    SDL_PushEvent(&event);
}

std::span<const Shortcut> usual_shortcuts() {
    constexpr Acts once = Acts::once;
    constexpr Acts repeats = Acts::repeatedly;
    constexpr bool with_ctrl = true;
    // clang-format off
    static const std::vector<Shortcut> all{
        {{SDLK_SPACE}, "Space", "Play or pause", play_or_pause},
        {{SDLK_COMMA, SDLK_PERIOD}, ",  .", "Previous or next frame", step_frame, repeats},
        {{SDLK_n}, "N", "Next collision", next_collision, repeats},
        {{SDLK_MINUS, SDLK_KP_MINUS, SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS},
         "−  +", "Slower or faster", change_speed},
        {{SDLK_HOME, SDLK_END}, "Home, End", "The first or the latest moment", seek_an_end},
        {{SDLK_u}, "U, Ctrl+Z", "Undo", undo},
        {{SDLK_z}, nullptr, nullptr, undo, once, with_ctrl},
        {{SDLK_r}, "R", "Start again, without the edits", restart},
        {{SDLK_LEFT, SDLK_UP, SDLK_RIGHT, SDLK_DOWN}, "← ↑ → ↓", "Turn gravity", turn_gravity},
        {{SDLK_0}, "0", "No gravity", switch_off_gravity},
        {{SDLK_1, SDLK_2, SDLK_3, SDLK_4, SDLK_5, SDLK_6, SDLK_7, SDLK_8}, "1 to 8",
         "Choose a tool", choose_tool},
        {{SDLK_DELETE, SDLK_BACKSPACE}, "Delete", "Remove what is selected", delete_selected},
        {{SDLK_ESCAPE}, "Esc", "Cancel, close or deselect", back_out},
        {{SDLK_t}, "T", "Trails", toggle_trails},
        {{SDLK_v}, "V", "Velocity arrows", toggle_arrows},
        {{SDLK_k}, "K", "Force chains", toggle_force_chains},
        {{SDLK_c}, "C", "Colour: own, speed, sleep", cycle_coloring},
        {{SDLK_y}, "Y", "y up or down", toggle_y},
        {{SDLK_f}, "F", "Fit the scene in the window", fit},
        {{SDLK_p}, "P", "Side panel", toggle_panel},
        {{SDLK_g}, "G", "Gallery of scenes", open<Dialog::gallery>},
        {{SDLK_F1, SDLK_h}, "F1, H", "This list", open<Dialog::help>},
        {{SDLK_o}, "Ctrl+O", "Open a file", open<Dialog::open>, once, with_ctrl},
        {{SDLK_s}, "Ctrl+S", "Save the present state", open<Dialog::save>, once, with_ctrl},
        {{SDLK_q}, "Ctrl+Q", "Quit", quit, once, with_ctrl}};
    // clang-format on
    return all;
}

} // namespace

std::vector<Shortcut> shortcuts(const Sandbox& sandbox) {
    const std::span<const Shortcut> game = game_shortcuts(sandbox);
    std::vector<Shortcut> all(game.begin(), game.end());
    for (const Shortcut& usual : usual_shortcuts()) {
        const auto clashes = [&](const Shortcut& other) {
            return other.with_ctrl == usual.with_ctrl &&
                   std::count(other.codes.begin(), other.codes.end(), usual.codes.front()) > 0;
        };
        if (std::none_of(game.begin(), game.end(), clashes)) all.push_back(usual);
    }
    return all;
}

} // namespace carom::view
