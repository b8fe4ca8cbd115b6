#include "geometry/triangle_tree.hpp"

#include "core/archive.hpp"
#include "core/checksum.hpp"
#include "core/thread_pool.hpp"
#include "fields/checks.hpp"

#include <carom/world.hpp>

#include <mutex>
#include <optional>

namespace carom::detail {
namespace {

bool is_in_range(Vec3 vertex) {
    const auto fits = [](double value) { return std::abs(value) <= tolerance::largest_number; };
    return fits(vertex.x) && fits(vertex.y) && fits(vertex.z);
}

void validate_mesh(const SharedList<Vec3>& vertices, std::span<const Triangle> triangles) {
    if (triangles.empty()) refuse("triangles", "must number at least 1 in a mesh");
    for (const auto& [name, count] :
         {std::pair("triangles", triangles.size()), std::pair("vertices", vertices.size())}) {
        if (count > max_triangles)
            refuse(name, "must number at most ", max_triangles, ", but number ", count);
    }
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (const std::uint32_t corner : triangles[i]) {
            if (corner >= vertices.size()) {
                refuse(item_name("triangles", i), "names vertex ", corner, ", but there are ",
                       vertices.size(), " vertices, which count from 0");
            }
            if (const Vec3 vertex = vertices[corner]; !is_in_range(vertex)) {
                refuse(item_name("triangles", i), "must have finite corners within ",
                       tolerance::largest_number, ", but vertex ", corner, " is at ", vertex.x,
                       ", ", vertex.y, ", ", vertex.z);
            }
        }
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        if (!is_in_range(vertices[i])) validate_vector(item_name("vertices", i), vertices[i]);
    }
}

/// In parts, so that the list is never in memory twice.
template <class T> std::uint32_t digest_of(std::span<const T> items, std::uint32_t sum) {
    constexpr std::size_t part = 4096;
    for (std::size_t first = 0; first < items.size(); first += part) {
        Archive<false> io;
        io(sum);
        for (T item : items.subspan(first, std::min(part, items.size() - first))) io(item);
        sum = checksum(io.written());
    }
    return sum;
}

} // namespace

/// Splits where the boxes of the two halves, weighed by their triangles, have the least area.
class TriangleTree::Builder {
public:
    Builder(TriangleTree& tree, std::span<const Triangle> triangles) : nodes_(tree.nodes_) {
        items_.reserve(triangles.size());
        for (const Triangle& triangle : triangles) {
            Item item{nothing, static_cast<Index>(items_.size())};
            for (const std::uint32_t corner : triangle) {
                const Floats own = tree.to_floats(tree.vertices_[corner]);
                include(item.box, {own, own});
            }
            items_.push_back(item);
        }
        nodes_.reserve(triangles.size() + 1);
        nodes_.emplace_back();
        build(0, items_, 1);
        tree.triangles_.reserve(triangles.size());
        for (const Item& item : items_) tree.triangles_.push_back(triangles[item.triangle]);
    }

private:
    static constexpr Box nothing{{2, 2, 2}, {-2, -2, -2}};
    static constexpr std::size_t leaf_size = 4;
    static constexpr std::size_t bin_count = 8;

    struct Item {
        Box box;
        Index triangle = 0;

        [[nodiscard]] float place(int axis) const { return box.min[axis] + box.max[axis]; }
    };
    struct Bin {
        Box box = nothing;
        std::size_t count = 0;

        void add(const Bin& other) {
            include(box, other.box);
            count += other.count;
        }
        [[nodiscard]] double cost() const {
            const Vec3 size{box.max[0] - box.min[0], box.max[1] - box.min[1],
                            box.max[2] - box.min[2]};
            return dot(size, {size.y, size.z, size.x}) * static_cast<double>(count);
        }
    };

    static void include(Box& box, const Box& other) {
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = std::min(box.min[axis], other.min[axis]);
            box.max[axis] = std::max(box.max[axis], other.max[axis]);
        }
    }

    void build(std::size_t node, std::span<Item> items, std::size_t depth) {
        Box box = nothing;
        Box places = nothing;
        for (const Item& item : items) {
            include(box, item.box);
            const std::array place{item.place(0), item.place(1), item.place(2)};
            include(places, {place, place});
        }
        for (float& low : box.min) low -= round_off;
        for (float& high : box.max) high += round_off;
        if (items.size() <= leaf_size) {
            nodes_[node] = {box, static_cast<Index>(items.data() - items_.data()),
                            static_cast<Index>(items.size())};
            return;
        }
        // Halving ends within the depth that a search has room for.
        const std::size_t lower = depth < deepest / 2 ? split(items, places) : items.size() / 2;
        const std::size_t first = nodes_.size();
        nodes_[node] = {box, static_cast<Index>(first), 0};
        nodes_.resize(first + 2);
        build(first, items.first(lower), depth + 1);
        build(first + 1, items.subspan(lower), depth + 1);
    }

    /// Puts the lower part first, and returns its size.
    static std::size_t split(std::span<Item> items, const Box& places) {
        const auto extent = [&](int axis) { return places.max[axis] - places.min[axis]; };
        int axis = extent(1) > extent(0) ? 1 : 0;
        if (extent(2) > extent(axis)) axis = 2;
        if (extent(axis) < round_off) return items.size() / 2;
        const float per_bin = bin_count / extent(axis);
        const auto bin_of = [&](const Item& item) {
            const float place = (item.place(axis) - places.min[axis]) * per_bin;
            return std::min(static_cast<std::size_t>(place), bin_count - 1);
        };
        std::array<Bin, bin_count> bins;
        for (const Item& item : items) bins[bin_of(item)].add({item.box, 1});
        std::array<Bin, bin_count> from = bins;
        for (std::size_t bin = bin_count - 1; bin > 0; --bin) from[bin - 1].add(from[bin]);

        Bin below;
        std::size_t cut = 0;
        double least = never;
        for (std::size_t bin = 1; bin < bin_count; ++bin) {
            below.add(bins[bin - 1]);
            const double cost = below.cost() + from[bin].cost();
            if (cost < least) cut = bin;
            least = std::min(least, cost);
        }
        // The order that `std::partition` leaves differs between libraries, and ties go by it.
        std::size_t lower = 0;
        for (Item& item : items) {
            if (bin_of(item) < cut) std::swap(item, items[lower++]);
        }
        return lower;
    }

    LargeVector<Node>& nodes_;
    std::vector<Item> items_;
};

TriangleTree::TriangleTree(SharedList<Vec3> vertices, std::span<const Triangle> triangles)
    : vertices_(std::move(vertices)) {
    validate_mesh(vertices_, triangles);
    bounds_ = bounds_of(vertices_[triangles[0][0]], 0);
    for (const Triangle& triangle : triangles) {
        for (const std::uint32_t corner : triangle)
            bounds_.include(bounds_of(vertices_[corner], 0));
    }
    middle_ = (bounds_.min + bounds_.max) / 2;
    unit_ = std::max(length(bounds_.max - bounds_.min), 1 / tolerance::largest_number);
    digest_ = digest_of(triangles, digest_of<Vec3>({vertices_.data(), vertices_.size()}, 0));
    const Builder builder(*this, triangles);
    discs_.resize(nodes_.size());
    for (auto node = static_cast<Index>(nodes_.size()); node-- > 0;) fit_disc(node);
}

// Round the node's triangles, or round the discs of its children.
void TriangleTree::fit_disc(Index node) {
    const auto [box, first, count] = nodes_[node];
    const auto in_doubles = [](Floats own) { return Vec3{own[0], own[1], own[2]}; };
    const auto in_floats = [](Vec3 own) {
        return Floats{static_cast<float>(own.x), static_cast<float>(own.y),
                      static_cast<float>(own.z)};
    };
    const std::span children(discs_.data() + (count == 0 ? first : 0), count == 0 ? 2 : 0);
    Vec3 sum;
    const auto add_normal = [&sum](Vec3 normal) { sum += dot(sum, normal) < 0 ? -normal : normal; };
    for (const Disc& child : children) add_normal(in_doubles(child.axis) * squared(child.radius));
    for (Index triangle = first; triangle < first + count; ++triangle) {
        const auto [a, b, c] = corners(triangle);
        add_normal(cross(b - a, c - a));
    }
    const Vec3 axis = sum == Vec3{} ? Vec3{1, 0, 0} : unit(sum);

    const Vec3 middle = (in_doubles(box.min) + in_doubles(box.max)) / 2;
    double low = never;
    double high = -never;
    double radius = 0;
    const auto hold = [&](Vec3 centre, double along, double aside) {
        const double height = dot(centre - middle, axis);
        low = std::min(low, height - along);
        high = std::max(high, height + along);
        radius = std::max(radius, length(centre - middle - axis * height) + aside);
    };
    for (const Disc& child : children) {
        const double sine = length(cross(axis, in_doubles(child.axis)));
        hold(in_doubles(child.centre), child.half_thickness + child.radius * sine,
             child.radius + child.half_thickness * sine);
    }
    for (Index triangle = first; triangle < first + count; ++triangle) {
        for (const Vec3 corner : corners(triangle)) hold((corner - middle_) / unit_, 0, 0);
    }
    radius = std::min(radius, length(in_doubles(box.max) - middle));
    const double margin = round_off * (1 + 4 * (radius + high - low));
    discs_[node] = {in_floats(middle + axis * ((low + high) / 2)), in_floats(axis),
                    static_cast<float>((high - low) / 2 + margin),
                    static_cast<float>(radius + margin)};
}

std::shared_ptr<const TriangleTree> TriangleTree::of(const SharedList<Vec3>& vertices,
                                                     const SharedList<Triangle>& triangles) {
    if (triangles.empty()) validate_mesh(vertices, {});
    // Several threads may make worlds from one definition.
    static std::mutex mutex;
    // A mutex would bring `printf` into WebAssembly, for its errors.
    std::optional<std::scoped_lock<std::mutex>> lock;
    if constexpr (most_threads > 1) lock.emplace(mutex);
    std::shared_ptr<const TriangleTree>& tree = triangles.shared_->tree;
    if (!tree || tree->vertices_.data() != vertices.data())
        tree =
            std::make_shared<TriangleTree>(vertices, std::span(triangles.data(), triangles.size()));
    return tree;
}

} // namespace carom::detail
