#pragma once

#include "draw/colors.hpp"
#include "draw/film/solid_layer.hpp"

#include <vector>

namespace carom::draw {

/// Opaque pixels, in rows from the top.
struct Image {
    explicit Image(Size image_size)
        : size(image_size), pixels(static_cast<std::size_t>(size.width) * size.height) {}

    Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
    [[nodiscard]] Rgba at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * size.width + x];
    }

    Size size;
    std::vector<Rgba> pixels;
};

/// Replaces the whole image. It needs no display and no graphics driver.
void paint(const Picture& picture, Image& image);
/// The same for a film, whose `layer` spares it painting solids that stand still.
void paint(const Picture& picture, Image& image, SolidLayer& layer);

} // namespace carom::draw
