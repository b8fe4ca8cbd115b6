#include "draw/film/solid_layer.hpp"

#include "draw/film/shading.hpp"
#include "draw/screen_triangle.hpp"

#include <glm/mat3x3.hpp>

namespace carom::draw {
namespace {

using shading::as_vector;

Rgba as_rgba(glm::vec4 color) {
    const glm::vec<4, std::uint8_t> rounded(color * 255.F + 0.5F);
    return {rounded.x, rounded.y, rounded.z, rounded.w};
}

/// The samples along one axis whose centres lie between two pixels.
struct SampleRange {
    SampleRange(double from, double to, int fineness, int count)
        : first(static_cast<int>(std::clamp(std::ceil(from * fineness - 0.5), 0.0, 1.0 * count))),
          end(static_cast<int>(std::clamp(std::floor(to * fineness + 0.5), 0.0, 1.0 * count))) {}

    int first;
    int end;
};

/// From the top to the bottom, in pixels.
std::pair<double, double> height_of(const ScreenTriangle& triangle) {
    std::pair range{detail::never, -detail::never};
    for (const Vec3 corner : triangle.corners) {
        if (corner.z <= 0) return {-detail::never, detail::never};
        range = {std::min(range.first, corner.y / corner.z),
                 std::max(range.second, corner.y / corner.z)};
    }
    return range;
}

/// From the left to the right, at one height.
std::pair<double, double> width_of(const ScreenTriangle& triangle, double y) {
    std::pair range{-detail::never, detail::never};
    for (const Vec3 edge : triangle.edges) {
        const double inward = edge.x * triangle.per_volume;
        const double crossing = -(edge.y * y + edge.z) / edge.x;
        if (inward > 0) range.first = std::max(range.first, crossing);
        if (inward < 0) range.second = std::min(range.second, crossing);
    }
    return range;
}

} // namespace

void SolidLayer::update(const Picture& picture, Size size) {
    const int fineness = fineness_for(size);
    const Size samples{size.width * fineness, size.height * fineness};
    if (picture.solids == solids_ && picture.lens == lens_ && samples == size_) return;
    solids_ = picture.solids;
    lens_ = picture.lens;
    size_ = samples;
    fineness_ = fineness;
    samples_.assign(index_of(0, size_.height), {});
    for (const Solid& solid : solids_) paint_triangles(solid);
    for (const Solid& solid : solids_) paint_creases(solid);
}

void SolidLayer::paint_triangles(const Solid& solid) {
    const glm::vec4 color = as_vector(solid.color);
    const glm::vec4 belt(as_vector(solid.belt), solid.belt_phase);
    const std::vector<Facets::Corner>& corners = solid.facets->triangles;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const ScreenTriangle triangle(solid, lens_, &corners[first]);
        if (!std::isfinite(triangle.per_volume)) continue;
        glm::mat3 points;
        glm::mat3 normals;
        for (int i = 0; i < 3; ++i) {
            const Vec3 normal = unit(direction_seen(solid, corners[first + i].normal));
            points[i] = as_vector(as_floats(triangle.seen.at(i)));
            normals[i] = as_vector(as_floats(triangle.shows_front() ? normal : -normal));
        }
        const auto [top, bottom] = height_of(triangle);
        const SampleRange rows(top, bottom, fineness_, size_.height);
        for (int y = rows.first; y < rows.end; ++y) {
            const auto [left, right] = width_of(triangle, (y + 0.5) / fineness_);
            const SampleRange columns(left, right, fineness_, size_.width);
            for (int x = columns.first; x < columns.end; ++x) {
                if (solid.see_through && (x % 2 != 0 || y % 2 != 0)) continue;
                const Vec3 weights = triangle.weights_at(Vec2{x + 0.5, y + 0.5} / fineness_);
                const auto distance = static_cast<float>(1 / (weights.x + weights.y + weights.z));
                Sample& sample = samples_[index_of(x, y)];
                if (!(distance >= nearest_distance && distance < sample.distance)) continue;
                const glm::vec3 shares = as_vector(as_floats(weights)) * distance;
                const glm::vec3 normal = normalize(normals * shares);
                sample = {
                    as_rgba(shading::shade_solid(points * shares, normal, distance, color, belt)),
                    distance};
            }
        }
    }
}

void SolidLayer::paint_creases(const Solid& solid) {
    const Rgba color = as_rgba(shading::shade_crease(as_vector(solid.color)));
    const std::vector<Triple>& ends = solid.facets->creases;
    for (std::size_t first = 0; first < ends.size(); first += 2) {
        Vec3 from = through(lens_, point_seen(solid, ends[first]));
        Vec3 to = through(lens_, point_seen(solid, ends[first + 1]));
        if (from.z < nearest_distance || to.z < nearest_distance) continue;
        // The inverse of the distance changes evenly across the screen.
        from = Vec3{from.x, from.y, 1} / from.z;
        to = Vec3{to.x, to.y, 1} / to.z;
        const int axis = std::abs(to.x - from.x) > std::abs(to.y - from.y) ? 0 : 1;
        if (to[axis] < from[axis]) std::swap(from, to);
        const SampleRange steps(from[axis], to[axis], fineness_,
                                axis == 0 ? size_.width : size_.height);
        for (int step = steps.first; step < steps.end; ++step) {
            const double share = ((step + 0.5) / fineness_ - from[axis]) / (to[axis] - from[axis]);
            const Vec3 point = between(from, to, share);
            const Vec2 place = Vec2{point.x, point.y} * fineness_;
            if (!(place.x >= 0 && place.x < size_.width && place.y >= 0 && place.y < size_.height))
                continue;
            Sample& sample =
                samples_[index_of(static_cast<int>(place.x), static_cast<int>(place.y))];
            const float distance =
                shading::crease_distance(static_cast<float>(1 / point.z), lens_.nearness);
            if (distance < sample.distance) sample = {color, distance};
        }
    }
}

} // namespace carom::draw
