// Ear clipping: an ear is a convex corner whose triangle holds no other corner.
#include "formats/mesh/cut_face.hpp"

#include "core/vector_math.hpp"

namespace carom::formats {
namespace {

class Face {
public:
    Face(std::span<const std::uint32_t> corners, std::span<const Vec3> vertices)
        : corners_(corners.begin(), corners.end()), vertices_(vertices) {
        const Vec3 first = vertices[corners[0]];
        for (std::size_t i = 2; i < corners.size(); ++i)
            normal_ +=
                detail::cross(vertices[corners[i - 1]] - first, vertices[corners[i]] - first);
    }

    [[nodiscard]] std::size_t size() const { return corners_.size(); }

    [[nodiscard]] bool is_ear(std::size_t place) const {
        const Triangle ear = triangle_at(place);
        const Vec3 a = vertices_[ear[0]];
        const Vec3 b = vertices_[ear[1]];
        const Vec3 c = vertices_[ear[2]];
        // A face with a hole passes some points twice.
        const auto is_inside = [&](std::uint32_t corner) {
            const Vec3 point = vertices_[corner];
            return turn(c, a, point) >= 0 && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 &&
                   point != a && point != b && point != c;
        };
        if (a == b || b == c) return true;
        return turn(a, b, c) > 0 && std::none_of(corners_.begin(), corners_.end(), is_inside);
    }

    Triangle cut(std::size_t place) {
        const Triangle ear = triangle_at(place);
        corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(place));
        return ear;
    }

private:
    [[nodiscard]] Triangle triangle_at(std::size_t place) const {
        return {corners_[(place + size() - 1) % size()], corners_[place],
                corners_[(place + 1) % size()]};
    }

    /// Positive if the way through the three points turns as the face does.
    [[nodiscard]] double turn(Vec3 a, Vec3 b, Vec3 c) const {
        return dot(detail::cross(b - a, c - a), normal_);
    }

    std::vector<std::uint32_t> corners_;
    std::span<const Vec3> vertices_;
    Vec3 normal_;
};

} // namespace

std::vector<Triangle> cut_face(std::span<const std::uint32_t> corners,
                               std::span<const Vec3> vertices) {
    Face face(corners, vertices);
    std::vector<Triangle> triangles;
    triangles.reserve(corners.size() - 2);
    // A cut can make ears only of its two neighbours, so each corner is tried a few times at most.
    std::size_t tries_left = 4 * corners.size();
    for (std::size_t place = 1; face.size() > 3 && tries_left > 0; --tries_left) {
        const bool is_ear = face.is_ear(place);
        if (is_ear) triangles.push_back(face.cut(place));
        place = (is_ear ? place + face.size() - 1 : place + 1) % face.size();
    }
    // More than one is left only of a face that crosses itself, or has no area.
    while (face.size() >= 3) triangles.push_back(face.cut(1));
    return triangles;
}

} // namespace carom::formats
