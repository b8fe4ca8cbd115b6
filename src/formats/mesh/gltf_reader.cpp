// Walks the nodes of a glTF scene, and puts each mesh where they place it.
#include "core/vector_math.hpp"
#include "formats/mesh/gltf_model.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

namespace carom::formats {
namespace {

struct Placement {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 origin{};

    [[nodiscard]] Vec3 of_vector(Vec3 v) const {
        return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
    }
    [[nodiscard]] Vec3 of_point(Vec3 point) const { return origin + of_vector(point); }
    [[nodiscard]] Placement of(const Placement& inner) const {
        return {{of_vector(inner.axes[0]), of_vector(inner.axes[1]), of_vector(inner.axes[2])},
                of_point(inner.origin)};
    }
    [[nodiscard]] bool mirrors() const { return dot(detail::cross(axes[0], axes[1]), axes[2]) < 0; }
};

Vec3 three_from(const std::vector<double>& numbers, std::size_t first) {
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

Placement placement_of(const tinygltf::Node& node) {
    if (const std::vector<double>& m = node.matrix; m.size() == 16)
        return {{three_from(m, 0), three_from(m, 4), three_from(m, 8)}, three_from(m, 12)};
    Placement own;
    if (node.translation.size() == 3) own.origin = three_from(node.translation, 0);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3& along = own.axes[axis];
        if (node.scale.size() == 3) along = along * node.scale[axis];
        if (node.rotation.size() != 4) continue;
        // This form suits a quaternion of any length. Files round theirs.
        const Vec3 u = three_from(node.rotation, 0);
        const double w = node.rotation[3];
        const Vec3 across = detail::cross(u, along);
        along += (across * w + detail::cross(u, across)) * (2 / (dot(u, u) + w * w));
    }
    return own;
}

/// The places of a triangle's corners among the indices of a primitive.
std::array<std::size_t, 3> places_of(std::size_t triangle, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {triangle + 1, triangle + 2, 0};
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP)
        return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

class GltfWalk {
public:
    GltfWalk(const MeshFile& file, MeshBuilder& mesh)
        : model_(load_gltf(file)), problems_(&file.problems), mesh_(&mesh) {}

    void add_scene() {
        if (model_.nodes.empty()) {
            for (const tinygltf::Mesh& mesh : model_.meshes) add(mesh, {});
            return;
        }
        std::vector<std::pair<int, Placement>> waiting;
        const auto add_later = [&](const std::vector<int>& nodes, const Placement& parent) {
            for (std::size_t left = nodes.size(); left > 0; --left)
                waiting.emplace_back(nodes[left - 1], parent);
        };
        std::vector<bool> is_added(model_.nodes.size());
        for (add_later(roots(), {}); !waiting.empty();) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = gltf_item(model_.nodes, index, "node", *problems_);
            if (is_added[index])
                problems_->give_up(no_line, fmt::format("node {} is in the scene twice", index));
            is_added[index] = true;
            const Placement placement = parent.of(placement_of(node));
            add_mesh_of(node, placement);
            add_later(node.children, placement);
        }
    }

private:
    [[nodiscard]] std::vector<int> roots() const {
        if (!model_.scenes.empty()) {
            const int scene = std::max(model_.defaultScene, 0);
            return gltf_item(model_.scenes, scene, "scene", *problems_).nodes;
        }
        std::vector<bool> is_child(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children) {
                gltf_item(model_.nodes, child, "node", *problems_);
                is_child[child] = true;
            }
        }
        std::vector<int> nodes;
        for (int node = 0; node < std::ssize(is_child); ++node) {
            if (!is_child[node]) nodes.push_back(node);
        }
        return nodes;
    }

    void add_mesh_of(const tinygltf::Node& node, const Placement& placement) {
        if (node.mesh < 0) return;
        if (node.extensions.contains("EXT_mesh_gpu_instancing")) {
            problems_->give_up(no_line, "a node has copies by EXT_mesh_gpu_instancing; export "
                                        "them without GPU instances");
        }
        // Only its joints place a mesh that has a skin, and it is taken in its rest pose.
        add(gltf_item(model_.meshes, node.mesh, "mesh", *problems_),
            node.skin < 0 ? placement : Placement{});
    }

    void add(const tinygltf::Mesh& mesh, const Placement& placement) {
        // The primitives of a mesh, one for each material, may share their vertices.
        std::map<int, std::pair<std::size_t, std::size_t>> first_and_count;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            const auto positions = primitive.attributes.find("POSITION");
            const bool has_faces = primitive.mode >= TINYGLTF_MODE_TRIANGLES;
            if (!has_faces || positions == primitive.attributes.end()) continue;
            const auto [known, is_new] = first_and_count.try_emplace(positions->second);
            auto& [first, count] = known->second;
            if (is_new) {
                first = mesh_->vertices().size();
                count = add_vertices(positions->second, placement);
            }
            add_triangles(primitive, first, count, placement.mirrors());
        }
    }

    std::size_t add_vertices(int accessor, const Placement& placement) {
        const std::vector<double> numbers = gltf_numbers(model_, accessor, 3, *problems_);
        for (std::size_t i = 0; i < numbers.size(); i += 3)
            mesh_->add_vertex(placement.of_point(three_from(numbers, i)));
        return numbers.size() / 3;
    }

    void add_triangles(const tinygltf::Primitive& primitive, std::size_t first_vertex,
                       std::size_t vertices, bool is_mirrored) {
        const bool has_indices = primitive.indices >= 0;
        const std::vector<double> indices =
            has_indices ? gltf_numbers(model_, primitive.indices, 1, *problems_)
                        : std::vector<double>{};
        const std::size_t places = has_indices ? indices.size() : vertices;
        const std::size_t count = primitive.mode == TINYGLTF_MODE_TRIANGLES
                                      ? (places + 2) / 3
                                      : std::max<std::size_t>(places, 2) - 2;
        for (std::size_t triangle = 0; triangle < count; ++triangle) {
            Triangle corners{};
            auto* corner = corners.data();
            for (const std::size_t place : places_of(triangle, primitive.mode)) {
                if (place >= places) mesh_->refuse_triangle("must have 3 corners");
                const double index = has_indices ? indices[place] : static_cast<double>(place);
                if (!(index >= 0 && index < static_cast<double>(vertices))) {
                    mesh_->refuse_triangle(
                        fmt::format("has the index {}, but its primitive has {} vertices", index,
                                    with_commas(vertices)));
                }
                *corner++ =
                    static_cast<std::uint32_t>(first_vertex + static_cast<std::size_t>(index));
            }
            if (is_mirrored) std::swap(corners[1], corners[2]);
            mesh_->add_triangle(corners);
        }
    }

    tinygltf::Model model_;
    const Problems* problems_;
    MeshBuilder* mesh_;
};

} // namespace

void read_gltf(const MeshFile& file, MeshBuilder& mesh) { GltfWalk(file, mesh).add_scene(); }

} // namespace carom::formats
