// What to paint, in pixels. OpenGL reads these structs as they are, one for each instance.
#pragma once

#include "draw/colors.hpp"
#include "draw/geometry.hpp"

#include <array>
#include <memory>
#include <vector>

namespace carom::draw {

struct Facets;

using Point = std::array<float, 2>;

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

/// Distances from the viewer are shares of the distance to the camera's target. Nothing nearer than
/// this is painted.
constexpr double nearest_distance = 0.05;

/// Anything larger is flat across the screen, and floats no longer place its edge.
constexpr double largest_radius = 1e7;

/// A shape of one colour.
struct Flat {
    /// A convex quadrilateral, clockwise on the screen. A capsule has its two ends twice.
    std::array<Point, 4> corners{};
    float outset = 0;   ///< How far the shape reaches beyond its corners.
    float softness = 1; ///< The width of its edge.
    float is_capsule = 0;
    Rgba color{};
};

/// The pattern that shows a ball's spin. `shading.glsl` goes by these numbers.
enum class Marking : std::uint8_t {
    marble, ///< A wavy stripe.
    dots,   ///< Six of them, as on a cue ball for practice.
    solid,  ///< The two white spots that bear a pool ball's number.
    stripe, ///< The same, on a band round a white ball.
    hole,   ///< Not even light, so that it is not taken for a ball.
};

/// A lit sphere.
struct Sphere {
    Point centre{};
    float radius = 0;
    Rgba color{};
    /// The axes of the marking, as right, up and towards the viewer. Zero for none.
    Triple stripe_axis{};
    Triple wave_axis{};
    float marking = 0;
    float distance = 1;
};

/// How a point that is seen from the camera's target, in pixels there, comes to the screen.
struct Lens {
    Point origin{};     ///< Where the target is.
    float nearness = 0; ///< One over the distance to the target.

    bool operator==(const Lens&) const = default;
};

/// Lit triangles, which hide each other and the spheres pixel by pixel.
struct Solid {
    std::shared_ptr<const Facets> facets{};
    /// Those of the facets, for the `Lens`: as right, up and towards the viewer.
    std::array<Triple, 3> axes{};
    Triple origin{};
    Rgba color{};             ///< Its alpha is how much it hides of a sphere behind it.
    bool see_through = false; ///< It takes only one sample in four.
    Triple belt{};            ///< Stripes for each pixel, along the way that they run.
    float belt_phase = 0;

    bool operator==(const Solid&) const = default;
};

/// Solids are sampled this many times along each side of a pixel. Small pixels need it less.
constexpr int fineness_for(Size size) {
    constexpr double most_pixels = 4e6;
    return static_cast<double>(size.width) * size.height > most_pixels ? 1 : 2;
}

/// Painted in this order, over `color::backdrop`.
struct Picture {
    std::vector<Flat> behind;
    std::vector<Solid> solids;
    std::vector<Sphere> shadows; ///< They darken the solids within them.
    std::vector<Flat> on_solids;
    std::vector<Sphere> spheres;
    std::vector<Flat> in_front;
    Lens lens;
};

} // namespace carom::draw
