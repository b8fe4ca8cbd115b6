#pragma once

#include "view/window/interface.hpp"
#include "view/window/window.hpp"

#include <SDL_events.h>

namespace carom::view {

/// Hands each event to the interface or to the scene, in order, however slow the frames are.
class Input {
public:
    Input(Window& window, Sandbox& sandbox, Interface& interface)
        : window_(window), sandbox_(sandbox), interface_(interface) {}

    /// Takes the events of one frame. Returns whether there was anything to do.
    bool poll();

    [[nodiscard]] bool wants_to_quit() const { return quit_; }
    [[nodiscard]] Mouse mouse_for_interface() const;
    [[nodiscard]] std::optional<Vec2> pointer_in_scene() const;

private:
    void handle(const SDL_Event& event);
    void on_motion(const SDL_MouseMotionEvent& event);
    void on_button(const SDL_MouseButtonEvent& event);
    void on_wheel(const SDL_MouseWheelEvent& event);
    void on_key(const SDL_KeyboardEvent& event);
    [[nodiscard]] bool over_scene() const;
    /// Dear ImGui sees only one state of a key or a button in a frame, and moves its focus a
    /// frame or two late. So later events wait for it.
    void let_interface_catch_up(int frames) { waiting_ = std::max(waiting_, frames); }

    Window& window_;
    Sandbox& sandbox_;
    Interface& interface_;
    Mouse mouse_;
    bool panning_ = false;
    int waiting_ = 0;
    bool quit_ = false;
};

} // namespace carom::view
