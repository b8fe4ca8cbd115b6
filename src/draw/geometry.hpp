// Everything is drawn in space. A 2D scene lies in the plane z = 0.
#pragma once

#include "core/vector_math.hpp"

#include <carom/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace carom::draw {

using detail::cross;
using detail::from_space;
using detail::in_space;
using detail::length;
using detail::squared;

constexpr Vec3 along_axis(int axis, double distance = 1) {
    Vec3 vector;
    vector[axis] = distance;
    return vector;
}

using Triple = std::array<float, 3>;

constexpr Triple as_floats(Vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
}
constexpr Vec3 as_vec(Triple floats) { return {floats[0], floats[1], floats[2]}; }

/// Zero stays zero.
template <int D> Vec<D> unit(Vec<D> vector) {
    const double size = length(vector);
    return size > 0 ? vector / size : vector;
}

template <int D> constexpr Vec<D> between(Vec<D> from, Vec<D> to, double share) {
    return from + (to - from) * share;
}

template <int D> Vec<D> nearest_on_segment(Vec<D> point, Vec<D> from, Vec<D> to) {
    const double span = squared(to - from);
    if (span == 0) return from;
    return between(from, to, std::clamp(dot(point - from, to - from) / span, 0.0, 1.0));
}

struct Bounds {
    Vec3 min{};
    Vec3 max{};

    [[nodiscard]] Vec3 centre() const { return between(min, max, 0.5); }
    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] double diagonal() const { return length(size()); }
    /// On each side, in the plane.
    [[nodiscard]] Bounds grown(double room) const {
        return {min - Vec3{room, room, 0}, max + Vec3{room, room, 0}};
    }
    /// Of a flat one.
    [[nodiscard]] std::vector<Vec3> outline() const {
        return {corner(0), corner(1), corner(3), corner(2)};
    }
    /// Bit k of `index` chooses the upper end of axis k.
    [[nodiscard]] Vec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y,
                (index & 4U) != 0 ? max.z : min.z};
    }
    [[nodiscard]] std::vector<std::pair<Vec3, Vec3>> edges() const {
        std::vector<std::pair<Vec3, Vec3>> found;
        for (unsigned index = 0; index < 8; ++index) {
            for (const unsigned step : {1U, 2U, 4U}) {
                if ((index & step) == 0) found.emplace_back(corner(index), corner(index | step));
            }
        }
        return found;
    }
};

} // namespace carom::draw
