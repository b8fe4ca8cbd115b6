#pragma once

#include "core/index.hpp"
#include "solver/impulses.hpp"
#include "state/virial_sum.hpp"

namespace carom::detail {

/// A pair in lasting contact.
template <int D> struct Contact {
    Index ball = 0;
    Index partner = 0; ///< Above `ball`.
    /// The overlap that the pair was given, which stays for as long as neither ball is shifted.
    double allowance = 0;
    /// The acceleration that `impulses` are measured in. Zero before the first tick.
    double unit = 0;
    Impulses<D> impulses{};
    /// Its surface moves, or has stopped or been put on the ball. It yields if there is no room.
    bool yields = false;
    bool intruded = false;  ///< It was put down deep, and is still being eased apart.
    bool has_woken = false; ///< It has left the sleeping contacts, and only keeps their order.
    double shift = 0; ///< How hard the last tick pushed the pair out of an overlap, as a length.
    double shallowest = never; ///< Its least depth while its island has been pressed.

    [[nodiscard]] std::uint64_t key() const { return std::uint64_t{ball} << 32U | partner; }
};

template <int D> bool comes_before(const Contact<D>& a, const Contact<D>& b) {
    return a.key() < b.key();
}

/// What lasting contacts add to `CollisionSums`.
template <int D> struct Loads {
    double virial = 0;
    std::array<double, std::size_t{2} * D> walls{};
    Tensor<D> tensor{};

    [[nodiscard]] Loads times(double factor) const {
        Loads product{virial * factor, walls};
        for (double& wall : product.walls) wall *= factor;
        product.tensor.add(tensor, factor);
        return product;
    }
    void add(const Loads& other) {
        virial += other.virial;
        tensor.add(other.tensor);
        for (std::size_t wall = 0; wall < walls.size(); ++wall) walls[wall] += other.walls[wall];
    }
    void add_to(auto& journal) const {
        if (virial != 0) journal.virial.add_in_turn(virial, tensor);
        for (std::size_t wall = 0; wall < walls.size(); ++wall) {
            if (walls[wall] != 0) journal.wall_impulse[wall].add(walls[wall]);
        }
    }
    void persist(auto& io) { io(virial, walls, tensor); }
};

} // namespace carom::detail
