// A window that draws balls, bars and words. Nothing here is about physics.
#pragma once

#include <carom/vec.hpp>

#include <SDL.h>

#include <cstdint>
#include <memory>
#include <string_view>

namespace canvas {

struct Paint {
    std::uint32_t rgb = 0xffffff;
    double opacity = 1;
};

class Canvas {
public:
    /// Shows the rectangle from `min` to `max`, with y up, as large as fits. Throws if there is no
    /// display.
    Canvas(const char* title, carom::Vec2 min, carom::Vec2 max);

    void clear(Paint paint);
    void bar(carom::Vec2 min, carom::Vec2 max, Paint paint);
    void disc(carom::Vec2 centre, double radius, Paint paint);
    void ball(carom::Vec2 centre, double radius, Paint paint);
    /// Digits and a few capitals, made of dots.
    void text(std::string_view words, carom::Vec2 centre, double height, Paint paint);
    void present();

    /// From the coordinates of a mouse event.
    [[nodiscard]] double x_at(int mouse_x) const;

private:
    template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

    [[nodiscard]] SDL_FRect pixels_of(carom::Vec2 min, carom::Vec2 max) const;
    void stamp(SDL_Texture* sprite, carom::Vec2 centre, double radius, Paint paint);

    carom::Vec2 centre_;
    carom::Vec2 size_;
    carom::Vec2 screen_; ///< In pixels.
    double scale_ = 1;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    Owned<SDL_Texture> dot_, disc_, ball_;
};

} // namespace canvas
