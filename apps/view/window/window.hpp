#pragma once

#include "draw/film/image.hpp"

#include <carom/vec.hpp>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

struct SDL_Window;

namespace carom::view {

/// There is no display, or it lacks OpenGL 3.3.
class NoWindow : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct WindowOptions {
    std::optional<draw::Size> size{};
    std::optional<double> scale{};
};

/// The mouse as Dear ImGui is to see it.
struct Mouse {
    std::optional<Vec2> pixel{}; ///< Absent outside the window.
    bool left_down = false;
};

/// A window with OpenGL and Dear ImGui. The interface is laid out in units of `scale` pixels.
class Window {
public:
    explicit Window(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void begin_frame(const Mouse& mouse);
    /// Draws the interface over what has been painted.
    void end_frame();
    void present();
    void set_title(const std::string& title);

    [[nodiscard]] draw::Size pixels() const;
    [[nodiscard]] double scale() const { return scale_; }
    /// From the coordinates of SDL's events, which on some systems are not pixels.
    [[nodiscard]] Vec2 pixel_at(int x, int y) const;
    [[nodiscard]] bool minimised() const;

private:
    struct Video {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    [[nodiscard]] double pixels_per_point() const;
    [[nodiscard]] double wanted_scale() const;

    Video video_;
    std::optional<double> chosen_scale_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
    double scale_ = 0;
    std::string title_;
};

} // namespace carom::view
