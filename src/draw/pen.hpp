#pragma once

#include "draw/camera.hpp"
#include "draw/paths.hpp"
#include "draw/picture.hpp"

#include <vector>

namespace carom::draw {

/// More balls than this cast no shadows.
inline constexpr std::size_t most_shadows = 1500;

struct Stroke {
    Rgba color{};
    double width = 1; ///< In the viewport's units.
};

/// Keeps the part of a convex polygon on the side of a plane that its normal points to.
template <int D>
std::vector<Vec<D>> clipped(const std::vector<Vec<D>>& polygon, Vec<D> point, Vec<D> normal) {
    std::vector<Vec<D>> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec<D> from = polygon[i];
        const Vec<D> to = polygon[(i + 1) % polygon.size()];
        const double above_from = dot(from - point, normal);
        const double above_to = dot(to - point, normal);
        if (above_from >= 0) kept.push_back(from);
        if ((above_from > 0 && above_to < 0) || (above_from < 0 && above_to > 0)) {
            kept.push_back(between(from, to, above_from / (above_from - above_to)));
        }
    }
    return kept;
}

/// Adds flat shapes to one layer of a picture. A `Vec2` is a pixel and a `Vec3` is in the scene.
/// Shapes are cut to the viewport first, because the painters' floats cannot hold far corners.
class Pen {
public:
    Pen(std::vector<Flat>& layer, const Projection& view) : layer_(layer), view_(view) {}

    [[nodiscard]] const Projection& view() const { return view_; }

    /// `radius` and `softness` are in pixels.
    void capsule(Vec2 from, Vec2 to, double radius, Rgba color, double softness = 1);
    void disc(Vec2 centre, double radius, Rgba color) { capsule(centre, centre, radius, color); }
    void line(Vec2 from, Vec2 to, Stroke stroke);
    void line(Vec3 from, Vec3 to, Stroke stroke);
    void dashed_line(Vec3 from, Vec3 to, Stroke stroke);
    void dashed_path(const Path& path, Stroke stroke);
    /// A line with square ends, so that translucent pieces join without a dot.
    void band(Vec2 from, Vec2 to, double radius, Rgba color);
    void arrow(Vec2 from, Vec2 to, Stroke stroke);
    void arrow(Vec3 from, Vec3 to, Stroke stroke);
    void ring(Vec2 centre, double radius, Stroke stroke);
    void dashed_ring(Vec2 centre, double radius, Stroke stroke);
    /// The polygon must be convex, and the colour opaque.
    void fill(std::vector<Vec2> polygon, Rgba color);
    void fill(const std::vector<Vec3>& polygon, Rgba color);
    /// A flat polygon of any shape and colour. Its corners move to whole rows of pixels.
    void fill_any(const Path& polygon, Rgba color);

private:
    [[nodiscard]] bool cut(Vec2& from, Vec2& to, double margin) const;
    void fill_convex(std::vector<Vec2> polygon, double outset, Rgba color);
    void quadrilateral(std::array<Vec2, 4> corners, double outset, Rgba color);

    std::vector<Flat>& layer_;
    const Projection& view_;
};

} // namespace carom::draw
