#include "formats/mesh/mesh_builder.hpp"

#include "text/number_reader.hpp"
#include "text/plain_number.hpp"
#include "text/text.hpp"

#include <carom/world.hpp>

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>

namespace carom::formats {
namespace {

constexpr std::uint32_t no_vertex = ~std::uint32_t{0};

double coordinate_in(std::string_view word) {
    if (const std::optional<double> number = read_plain_number(word)) return *number;
    // Some exporters write a plus sign, or their locale's decimal comma.
    const std::optional<WrittenNumber> number = read_number(word);
    return number ? number->value : std::numeric_limits<double>::quiet_NaN();
}

} // namespace

void MeshBuilder::check_room(std::size_t vertices, std::size_t triangles) const {
    const bool has_room = vertices <= max_triangles - vertices_.size();
    if (has_room && triangles <= max_triangles - triangles_.size()) return;
    problems_->give_up(no_line,
                       fmt::format("a mesh can have at most {} {}", with_commas(max_triangles),
                                   has_room ? "triangles" : "vertices"));
}

std::uint32_t MeshBuilder::add_vertex(Vec3 vertex) {
    check_room(1, 0);
    vertices_.push_back(vertex);
    return static_cast<std::uint32_t>(vertices_.size() - 1);
}

std::uint32_t& MeshBuilder::slot_of(Vec3 vertex) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        hash ^= std::bit_cast<std::uint64_t>(vertex[axis] + 0.0); // Adding turns -0 into 0.
        hash = (hash ^ hash >> 32U) * golden_ratio;
    }
    for (std::size_t place = hash >> 32U;; ++place) {
        std::uint32_t& slot = slots_[place & (slots_.size() - 1)];
        if (slot == no_vertex || vertices_[slot] == vertex) return slot;
    }
}

std::uint32_t MeshBuilder::share_vertex(Vec3 vertex) {
    if (2 * vertices_.size() >= slots_.size()) {
        slots_.assign(std::max<std::size_t>(2 * slots_.size(), 2), no_vertex);
        for (std::uint32_t i = 0; i < vertices_.size(); ++i) slot_of(vertices_[i]) = i;
    }
    std::uint32_t& slot = slot_of(vertex);
    if (slot == no_vertex) slot = add_vertex(vertex);
    return slot;
}

void MeshBuilder::add_triangle(const Triangle& corners, Line line) {
    check_room(0, 1);
    for (const std::uint32_t corner : corners) {
        const auto [x, y, z] = vertices_[corner];
        if (std::isfinite(x) && std::isfinite(y) && std::isfinite(z)) continue;
        refuse_triangle(
            fmt::format("has a corner that is not three finite numbers: {} {} {}", x, y, z), line);
    }
    triangles_.push_back(corners);
}

void MeshBuilder::refuse_triangle(std::string_view cause, Line line) const {
    problems_->give_up(line, fmt::format("triangle {} {}", triangles_.size(), cause));
}

ObstacleDef<3> MeshBuilder::finish() && {
    if (triangles_.empty()) problems_->give_up(no_line, "the file has no faces");
    std::vector<std::uint32_t> places(vertices_.size(), no_vertex);
    for (const Triangle& triangle : triangles_) {
        for (const std::uint32_t corner : triangle) places[corner] = 0;
    }
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] == no_vertex) continue;
        vertices_[kept] = vertices_[i];
        places[i] = kept++;
    }
    vertices_.resize(kept);
    for (Triangle& triangle : triangles_) {
        for (std::uint32_t& corner : triangle) corner = places[corner];
    }
    return {.type = ObstacleType::mesh,
            .vertices = std::move(vertices_),
            .triangles = std::move(triangles_)};
}

Vec3 vertex_in(const Words& line) {
    Vec3 vertex;
    for (int axis = 0; axis < 3; ++axis)
        vertex[axis] = coordinate_in(axis + 1 < std::ssize(line) ? line[axis + 1] : "");
    return vertex;
}

} // namespace carom::formats
