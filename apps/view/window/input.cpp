#include "view/window/input.hpp"

#include "view/window/keys.hpp"

#include <SDL.h>

namespace carom::view {
namespace {

constexpr double zoom_per_notch = 1.2;
constexpr int frames_to_move_focus = 4;

double seconds_of(Uint32 timestamp) { return timestamp / 1000.0; }

/// Some layouts, such as the French, have no plain digits on the top row.
SDL_Keycode key_of(const SDL_Keysym& key) {
    if (key.scancode == SDL_SCANCODE_0) return SDLK_0;
    const bool digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_8;
    return digit ? SDLK_1 + (key.scancode - SDL_SCANCODE_1) : key.sym;
}

} // namespace

bool Input::poll() {
    bool active = waiting_ > 0;
    waiting_ = std::max(waiting_ - 1, 0);
    for (SDL_Event event; waiting_ == 0 && SDL_PollEvent(&event) != 0; active = true) {
        // The window gives the interface the left button itself, and no other.
        if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) {
            ImGui_ImplSDL2_ProcessEvent(&event);
        }
        handle(event);
    }
    return active;
}

void Input::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_QUIT:
        quit_ = true;
        break;
    case SDL_MOUSEMOTION:
        return on_motion(event.motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return on_button(event.button);
    case SDL_MOUSEWHEEL:
        return on_wheel(event.wheel);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return on_key(event.key);
    case SDL_DROPFILE: {
        const std::unique_ptr<char, void (*)(void*)> name(event.drop.file, SDL_free);
        interface_.close_dialog();
        sandbox_.open(name.get());
        break;
    }
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE && !mouse_.left_down) mouse_.pixel.reset();
        break;
    default:
        break;
    }
}

bool Input::over_scene() const {
    return mouse_.pixel && sandbox_.bench().viewport.contains(*mouse_.pixel) &&
           !interface_.covers_scene() && !mouse_.left_down;
}

Mouse Input::mouse_for_interface() const {
    return sandbox_.in_gesture() || panning_ ? Mouse{} : mouse_;
}

std::optional<Vec2> Input::pointer_in_scene() const {
    return sandbox_.in_gesture() || over_scene() ? mouse_.pixel : std::nullopt;
}

void Input::on_motion(const SDL_MouseMotionEvent& event) {
    const Vec2 pixel = window_.pixel_at(event.x, event.y);
    Workbench& bench = sandbox_.bench();
    if (panning_) bench.camera.pan(pixel - mouse_.pixel.value_or(pixel), bench.viewport);
    mouse_.pixel = pixel;
    if (pointer_in_scene() && !panning_) sandbox_.move({pixel, seconds_of(event.timestamp)});
}

void Input::on_button(const SDL_MouseButtonEvent& event) {
    const Pointer pointer{window_.pixel_at(event.x, event.y), seconds_of(event.timestamp)};
    const bool down = event.state == SDL_PRESSED;
    mouse_.pixel = pointer.pixel;
    if (event.button != SDL_BUTTON_LEFT) {
        panning_ = down && over_scene();
    } else if (down && over_scene() && !ImGui::GetIO().WantTextInput) {
        sandbox_.notice.reset();
        sandbox_.press(pointer);
        let_interface_catch_up(1); // So that even the quickest drag holds a ball for a frame.
    } else if (sandbox_.in_gesture()) {
        sandbox_.release(pointer);
    } else {
        mouse_.left_down = down;
        sandbox_.bench().player.join_edits(down); // A slider makes many.
        let_interface_catch_up(down ? 1 : frames_to_move_focus);
    }
}

void Input::on_wheel(const SDL_MouseWheelEvent& event) {
    const std::optional<Vec2> pixel = pointer_in_scene();
    if (!pixel) return;
    Workbench& bench = sandbox_.bench();
    bench.camera.zoom_at(*pixel, std::pow(zoom_per_notch, event.preciseY), bench.viewport);
}

void Input::on_key(const SDL_KeyboardEvent& event) {
    const SDL_Keycode key = key_of(event.keysym);
    const bool ctrl = (event.keysym.mod & KMOD_CTRL) != 0;
    const bool typing = ImGui::GetIO().WantTextInput;
    const bool letter = key >= SDLK_SPACE && key < SDLK_DELETE && !ctrl;
    if (typing && !letter) let_interface_catch_up(key == SDLK_RETURN ? frames_to_move_focus : 1);
    const bool down = event.state == SDL_PRESSED;
    if (down && interface_.dialog() != Dialog::none) {
        if (key == SDLK_ESCAPE) interface_.close_dialog();
        return;
    }
    if (down && typing) return;
    const bool shift = (event.keysym.mod & KMOD_SHIFT) != 0;
    for (const Shortcut& shortcut : shortcuts(sandbox_)) {
        const bool named = std::count(shortcut.codes.begin(), shortcut.codes.end(), key) > 0;
        const bool wanted = down ? shortcut.with_ctrl == ctrl &&
                                       (event.repeat == 0 || shortcut.acts == Acts::repeatedly)
                                 : shortcut.acts == Acts::while_held;
        if (!named || !wanted) continue;
        sandbox_.attempt([&] { shortcut.act({key, sandbox_, interface_, down, shift}); });
        let_interface_catch_up(interface_.dialog() == Dialog::none ? 1 : frames_to_move_focus);
    }
}

} // namespace carom::view
