// Collects and checks what the readers of meshes find.
#pragma once

#include "text/problems.hpp"
#include "text/words.hpp"

#include <carom/definitions.hpp>

#include <span>

namespace carom::formats {

class MeshBuilder {
public:
    explicit MeshBuilder(const Problems& problems) : problems_(&problems) {}

    [[nodiscard]] std::span<const Vec3> vertices() const { return vertices_; }
    /// Gives up if the mesh would pass the limit with this many more.
    void check_room(std::size_t vertices, std::size_t triangles) const;

    /// A vertex that is not finite is an error only once a triangle uses it.
    std::uint32_t add_vertex(Vec3 vertex);
    /// Reuses an equal vertex, for a file that spells out each corner. Use one of the two only.
    std::uint32_t share_vertex(Vec3 vertex);
    /// Of vertices that have been added.
    void add_triangle(const Triangle& corners, Line line = no_line);
    /// Gives up with a `cause` that follows the name of the next triangle.
    [[noreturn]] void refuse_triangle(std::string_view cause, Line line = no_line) const;

    /// Leaves out the vertices that no triangle uses.
    ObstacleDef<3> finish() &&;

private:
    std::uint32_t& slot_of(Vec3 vertex);

    const Problems* problems_;
    std::vector<Vec3> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<std::uint32_t> slots_; ///< A hash table of vertices, a tenth the size of a map.
};

/// From the three words after a line's first. NaN stands for each that is no finite number.
Vec3 vertex_in(const Words& line);

} // namespace carom::formats
