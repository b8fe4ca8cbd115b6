#include "make/lattice.hpp"

#include "make/portable_math.hpp"
#include "text/text.hpp"

#include <carom/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <tuple>

namespace carom::make {
namespace {

/// The points of a grid, or every other one as on a chessboard.
struct Pattern {
    std::array<double, 3> spacing; ///< The least, in diameters.
    bool staggered;
};

constexpr double half_root_2 = std::numbers::sqrt2 / 2;
constexpr Pattern simple{{1, 1, 1}, false};
constexpr Pattern hexagonal{{0.5, std::numbers::sqrt3 / 2, 1}, true};
constexpr Pattern face_centred{{half_root_2, half_root_2, half_root_2}, true};

template <int D> constexpr Pattern close_packed = D == 2 ? hexagonal : face_centred;

/// A box may be this much longer than wide, to leave fewer sites empty.
constexpr double fair_elongation = 1.25;

using Rows = std::array<std::size_t, 3>;

template <int D> struct Lattice {
    bool staggered = false;
    Rows rows{};
    Vec<D> size{};

    /// The longest side over the shortest.
    [[nodiscard]] double elongation() const {
        return std::max({size.x, size.y, size[D - 1]}) / std::min({size.x, size.y, size[D - 1]});
    }
    [[nodiscard]] std::size_t points() const { return rows[0] * rows[1] * rows[2]; }
    [[nodiscard]] std::size_t sites() const { return staggered ? (points() + 1) / 2 : points(); }
};

template <int D> double product(Vec<D> sides) {
    double volume = 1;
    for (int axis = 0; axis < D; ++axis) volume *= sides[axis];
    return volume;
}

/// Lengthens the shortest sides of a box until it has `volume`.
template <int D> Vec<D> grown_to(Vec<D> sides, double volume) {
    std::array<double, D> sorted{};
    for (int axis = 0; axis < D; ++axis) sorted[axis] = sides[axis];
    std::sort(sorted.begin(), sorted.end());
    int growing = D;
    double level = root(volume, D);
    while (growing > 1 && level < sorted[growing - 1]) {
        volume /= sorted[--growing];
        level = growing == 1 ? volume : root(volume, growing);
    }
    for (int axis = 0; axis < D; ++axis) sides[axis] = std::max(sides[axis], level);
    return sides;
}

/// Calls `visit` with each lattice of touching balls that has a site for every ball. The last axis
/// gets as many rows as they need.
template <int D>
void for_each_lattice(const Packing<D>& packing, const Pattern& pattern, double diameter,
                      const auto& visit) {
    const std::size_t balls = packing.balls.size();
    const std::size_t points = pattern.staggered ? 2 * balls - 1 : balls;
    const auto most_rows = static_cast<std::size_t>(3 * root(balls, D)) + 2;
    for (std::size_t x = 1; x <= most_rows; ++x) {
        for (std::size_t y = 1; y <= (D == 3 ? most_rows : 1); ++y) {
            Lattice<D> lattice{pattern.staggered, {x, y, 1}};
            lattice.rows[D - 1] = (points + lattice.points() - 1) / lattice.points();
            for (int axis = 0; axis < D; ++axis) {
                std::size_t& count = lattice.rows[axis];
                if (pattern.staggered && packing.periodic) count += count % 2;
                const double spacing = pattern.spacing[axis];
                lattice.size[axis] =
                    diameter * (packing.periodic ? count * spacing : (count - 1) * spacing + 1);
            }
            visit(lattice);
        }
    }
}

template <int D> double widest_diameter(const Packing<D>& packing) {
    double diameter = 0;
    for (const auto& ball : packing.balls) diameter = std::max(diameter, 2 * ball.radius);
    return diameter * clearance;
}

template <int D> Vec<D> site(const Lattice<D>& lattice, Rows at, bool periodic, double diameter) {
    Vec<D> centre;
    for (int axis = 0; axis < D; ++axis) {
        const std::size_t rows = lattice.rows[axis];
        const double side = lattice.size[axis];
        centre[axis] = periodic || rows == 1
                           ? (at[axis] + 0.5) * side / rows
                           : diameter / 2 + at[axis] * (side - diameter) / (rows - 1);
    }
    return centre;
}

template <int D> void fill(Packing<D>& packing, const Lattice<D>& lattice, double diameter) {
    packing.size = lattice.size;
    const Rows& rows = lattice.rows;
    std::size_t sites = 0;
    for (std::size_t point = 0; point < lattice.points(); ++point) {
        const Rows at{point % rows[0], point / rows[0] % rows[1], point / rows[0] / rows[1]};
        if (lattice.staggered && (at[0] + at[1] + at[2]) % 2 == 1) continue;
        // Where there are more sites than balls, this spreads the empty ones evenly.
        const std::size_t ball = sites++ * packing.balls.size() / lattice.sites();
        packing.balls[ball].centre = site(lattice, at, packing.periodic, diameter);
    }
}

} // namespace

LatticeKind lattice_named(std::string_view name, int dimensions) {
    const char* simple_name = dimensions == 2 ? "square" : "cubic";
    const char* packed_name = dimensions == 2 ? "hexagonal" : "fcc";
    if (name == simple_name) return LatticeKind::simple;
    if (name == packed_name) return LatticeKind::close_packed;
    throw Error(fmt::format("lattice must be {} or {} in {}D, not {}", simple_name, packed_name,
                            dimensions, formats::in_quotes(name)));
}

template <int D> bool place_on_lattice(Packing<D>& packing) {
    const double diameter = widest_diameter(packing);
    const double volume = product(packing.size);
    std::optional<Lattice<D>> best;
    for (const Pattern& pattern : {close_packed<D>, simple}) {
        for_each_lattice(packing, pattern, diameter, [&](Lattice<D> lattice) {
            const double spare = volume / product(lattice.size);
            if (spare < 1) return;
            // Half of the spare room goes to every axis alike: a tight row would be wedged.
            lattice.size = grown_to(lattice.size * root(std::sqrt(spare), D), volume);
            if (!best || lattice.elongation() < best->elongation()) best = lattice;
        });
    }
    if (best) fill(packing, *best, diameter);
    return best.has_value();
}

template <int D> double place_on_lattice(Packing<D>& packing, LatticeKind kind) {
    const double diameter = widest_diameter(packing);
    const auto cost = [](const Lattice<D>& lattice) {
        const double elongation = lattice.elongation();
        return std::tuple(std::max(elongation, fair_elongation), lattice.sites(), elongation);
    };
    Lattice<D> best;
    for_each_lattice(packing, kind == LatticeKind::simple ? simple : close_packed<D>, diameter,
                     [&](const Lattice<D>& lattice) {
                         if (best.points() == 0 || cost(lattice) < cost(best)) best = lattice;
                     });
    const double spare = product(packing.size) / product(best.size);
    if (spare < 1) return spare;
    best.size = best.size * root(spare, D);
    fill(packing, best, diameter * root(spare, D));
    return 1;
}

template double place_on_lattice(Packing<2>&, LatticeKind);
template double place_on_lattice(Packing<3>&, LatticeKind);
template bool place_on_lattice(Packing<2>&);
template bool place_on_lattice(Packing<3>&);

} // namespace carom::make
