// The keyboard. One list both acts and fills the help.
#pragma once

#include "view/window/interface.hpp"

#include <SDL_keycode.h>

namespace carom::view {

struct KeyPress {
    SDL_Keycode key = 0;
    Sandbox& sandbox;
    Interface& interface;
    bool down = true;
    bool shift = false;

    [[nodiscard]] Workbench& bench() const { return sandbox.bench(); }
    [[nodiscard]] Player& player() const { return sandbox.bench().player; }
};

/// One that acts `while_held` hears of the release too.
enum class Acts : std::uint8_t { once, repeatedly, while_held };

struct Shortcut {
    std::vector<SDL_Keycode> codes;
    const char* keys; ///< As the help shows them.
    const char* meaning;
    void (*act)(const KeyPress&);
    Acts acts = Acts::once;
    bool with_ctrl = false;
};

/// Those of the scene's game, and then the others that the game leaves free.
std::vector<Shortcut> shortcuts(const Sandbox& sandbox);
std::span<const Shortcut> game_shortcuts(const Sandbox& sandbox);

} // namespace carom::view
