// What to paint, in pixels. OpenGL reads these structs as they are, one for each instance.
#pragma once

#include "draw/colors.hpp"

#include <array>
#include <vector>

namespace carom::draw {

using Point = std::array<float, 2>;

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
};

/// A lit sphere.
struct Sphere {
    Point centre{};
    float radius = 0;
    Rgba color{};
    /// The axes of the marking, as right, up and towards the viewer. Zero for none.
    std::array<float, 3> stripe_axis{};
    std::array<float, 3> wave_axis{};
    float marking = 0;
};

/// Painted in this order, over `color::backdrop`.
struct Picture {
    std::vector<Flat> behind;
    std::vector<Sphere> spheres;
    std::vector<Flat> in_front;
};

} // namespace carom::draw
