// The keyboard. One list both acts and fills the help.
#pragma once

#include "view/window/interface.hpp"

#include <SDL_keycode.h>

namespace carom::view {

struct KeyPress {
    SDL_Keycode key = 0;
    Sandbox& sandbox;
    Interface& interface;

    [[nodiscard]] Workbench& bench() const { return sandbox.bench(); }
    [[nodiscard]] Player& player() const { return sandbox.bench().player; }
};

struct Shortcut {
    std::vector<SDL_Keycode> codes;
    const char* keys; ///< As the help shows them.
    const char* meaning;
    void (*act)(const KeyPress&);
    bool repeats = false;
    bool with_ctrl = false;
};

std::span<const Shortcut> shortcuts();

} // namespace carom::view
