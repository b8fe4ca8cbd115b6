#include "canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

namespace canvas {
namespace {

using carom::Vec2;

/// Seven rows of five dots for each letter, with a byte for a row.
constexpr std::string_view letters = "0123456789ABCDEGIKLMNOPRSTVXY";
constexpr std::array<std::uint64_t, letters.size()> glyphs{
    0x0e11111111110e, 0x040c040404040e, 0x0e11010204081f, 0x1e01010e01011e, 0x02060a121f0202,
    0x1f101e0101110e, 0x0608101e11110e, 0x1f010204080808, 0x0e11110e11110e, 0x0e11110f01020c,
    0x0e11111f111111, 0x1e11111e11111e, 0x0e11101010110e, 0x1e11111111111e, 0x1f10101e10101f,
    0x0e11101711110f, 0x0e04040404040e, 0x11121418141211, 0x1010101010101f, 0x111b1515111111,
    0x11111915131111, 0x0e11111111110e, 0x1e11111e101010, 0x1e11111e141211, 0x0f10100e01011e,
    0x1f040404040404, 0x11111111110a04, 0x11110a040a1111, 0x11110a04040404};

template <class T> T* checked(T* made) {
    if (made == nullptr) throw std::runtime_error(SDL_GetError());
    return made;
}

SDL_Window* open_window(const char* title, Vec2 size) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    // SDL falls back on a driver that shows nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy") throw std::runtime_error("there is no display");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    constexpr int height = 720;
    return checked(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    static_cast<int>(height * size.x / size.y), height,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
}

/// A white disc with a soft edge. `shade` darkens it away from the top left.
SDL_Texture* make_sprite(SDL_Renderer* renderer, int size, double shade) {
    std::vector<SDL_Color> pixels;
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const Vec2 at = Vec2{column + 0.5, row + 0.5} * (2.0 / size) - Vec2{1, 1};
            const Vec2 from_light = at + Vec2{0.3, 0.4};
            const double cover = std::clamp((1 - std::sqrt(dot(at, at))) * size / 5, 0.0, 1.0);
            const auto grey = static_cast<Uint8>(255 / (1 + shade * dot(from_light, from_light)));
            pixels.push_back({grey, grey, grey, static_cast<Uint8>(255 * cover)});
        }
    }
    SDL_Texture* sprite = checked(
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size, size));
    SDL_UpdateTexture(sprite, nullptr, pixels.data(), size * static_cast<int>(sizeof(SDL_Color)));
    SDL_SetTextureBlendMode(sprite, SDL_BLENDMODE_BLEND);
    return sprite;
}

SDL_Color color_of(Paint paint) {
    return {static_cast<Uint8>(paint.rgb >> 16U), static_cast<Uint8>(paint.rgb >> 8U),
            static_cast<Uint8>(paint.rgb),
            static_cast<Uint8>(255 * std::clamp(paint.opacity, 0.0, 1.0))};
}

} // namespace

Canvas::Canvas(const char* title, Vec2 min, Vec2 max)
    : centre_((min + max) / 2), size_(max - min),
      window_(open_window(title, size_), SDL_DestroyWindow),
      renderer_(checked(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)),
                SDL_DestroyRenderer),
      dot_(make_sprite(renderer_.get(), 20, 0), SDL_DestroyTexture),
      disc_(make_sprite(renderer_.get(), 160, 0), SDL_DestroyTexture),
      ball_(make_sprite(renderer_.get(), 160, 0.32), SDL_DestroyTexture) {
    SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
    clear({});
}

void Canvas::clear(Paint paint) {
    SDL_Point pixels{};
    SDL_GetRendererOutputSize(renderer_.get(), &pixels.x, &pixels.y);
    screen_ = {pixels.x, pixels.y};
    scale_ = std::min(screen_.x / size_.x, screen_.y / size_.y);
    const SDL_Color color = color_of(paint);
    SDL_SetRenderDrawColor(renderer_.get(), color.r, color.g, color.b, color.a);
    SDL_RenderClear(renderer_.get());
}

double Canvas::x_at(int mouse_x) const {
    int width = 0;
    SDL_GetWindowSize(window_.get(), &width, nullptr);
    return centre_.x + (mouse_x - width / 2.0) * screen_.x / width / scale_;
}

SDL_FRect Canvas::pixels_of(Vec2 min, Vec2 max) const {
    const Vec2 corner = screen_ / 2 + Vec2{min.x - centre_.x, centre_.y - max.y} * scale_;
    const Vec2 size = (max - min) * scale_;
    return {static_cast<float>(corner.x), static_cast<float>(corner.y), static_cast<float>(size.x),
            static_cast<float>(size.y)};
}

void Canvas::bar(Vec2 min, Vec2 max, Paint paint) {
    const SDL_Color color = color_of(paint);
    const SDL_FRect place = pixels_of(min, max);
    SDL_SetRenderDrawColor(renderer_.get(), color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(renderer_.get(), &place);
}

void Canvas::stamp(SDL_Texture* sprite, Vec2 centre, double radius, Paint paint) {
    const SDL_Color color = color_of(paint);
    const SDL_FRect place = pixels_of(centre - Vec2{radius, radius}, centre + Vec2{radius, radius});
    SDL_SetTextureColorMod(sprite, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(sprite, color.a);
    SDL_RenderCopyF(renderer_.get(), sprite, nullptr, &place);
}

void Canvas::disc(Vec2 centre, double radius, Paint paint) {
    stamp(radius * scale_ < 12 ? dot_.get() : disc_.get(), centre, radius, paint);
}

void Canvas::ball(Vec2 centre, double radius, Paint paint) {
    stamp(ball_.get(), centre, 1.015 * radius, paint); // With the soft edge.
}

void Canvas::text(std::string_view words, Vec2 centre, double height, Paint paint) {
    const double step = height / 7;
    Vec2 corner = centre - Vec2{3.0 * static_cast<double>(words.size()) - 1, 3} * step;
    for (const char letter : words) {
        const std::size_t index = letters.find(letter);
        for (unsigned row = 0; row < 7 && index < glyphs.size(); ++row) {
            for (unsigned column = 0; column < 5; ++column) {
                if (((glyphs[index] >> (8 * row + 4 - column)) & 1U) == 0) continue;
                disc(corner + Vec2{column, row} * step, 0.8 * step, paint);
            }
        }
        corner.x += 6 * step;
    }
}

void Canvas::present() { SDL_RenderPresent(renderer_.get()); }

} // namespace canvas
