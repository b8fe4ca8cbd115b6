// Scenes and pictures for the tests of drawing and of the sandbox.
#pragma once

#include "draw/compose.hpp"
#include "draw/film/image.hpp"
#include "draw/stage.hpp"
#include "formats/json/scene_json.hpp"
#include "formats/load_scene.hpp"

#include <sstream>

namespace carom::test {

inline formats::AnyScene parsed(const std::string& json) {
    std::istringstream in(json);
    return formats::read_scene_json(in, "test");
}

inline draw::Stage stage_of(const std::string& json) { return draw::Stage(parsed(json)); }

inline std::string json_of(const draw::Stage& stage) {
    std::ostringstream out;
    stage.write(out, formats::Format::json);
    return out.str();
}

/// The greatest difference in any channel.
inline int difference(draw::Rgba a, draw::Rgba b) {
    return std::max(
        {std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

/// The share of pixels that differ by more than `tolerance`.
inline double share_unlike(const draw::Image& a, const draw::Image& b, int tolerance) {
    if (a.pixels.size() != b.pixels.size()) return 1;
    double unlike = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        if (difference(a.pixels[i], b.pixels[i]) > tolerance) ++unlike;
    }
    return unlike / static_cast<double>(a.pixels.size());
}

inline bool is_red(draw::Rgba pixel) { return pixel.red > 150 && pixel.blue < 90; }
inline bool is_blue(draw::Rgba pixel) { return pixel.blue > 150 && pixel.red < 110; }

/// A stage as the first camera sees it.
struct Shot {
    explicit Shot(const draw::Stage& stage, const draw::Look& look = {},
                  draw::Size size = {320, 180}, const draw::Trails& trails = {})
        : state(stage.state(look)), view({state, look.y_down}, {{}, {size.width, size.height}}),
          image(size) {
        draw::compose({state, stage.scales(), trails}, look, view, picture);
        draw::paint(picture, image);
    }

    [[nodiscard]] draw::Rgba at(Vec3 point) const {
        const Vec2 pixel = view.of(point).pixel;
        return image.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
    }

    draw::State state;
    draw::Projection view;
    draw::Picture picture;
    draw::Image image;
};

} // namespace carom::test
