#include "schedule/grid/nearby_pieces.hpp"

#include "schedule/grid/grid_walks.hpp"
#include "schedule/search/tuning.hpp"

namespace carom::detail {

template <int D> void NearbyPieces<D>::turn_on(const Grid<D>& grid) {
    if (std::exchange(is_on_, true) || grid.shares_slots() || grid.is_single_cell()) return;
    lists_.assign(grid.slots(), unknown);
    pieces_.assign(many + 1, {});
}

template <int D> void NearbyPieces<D>::forget_near(const Grid<D>& grid, const Bounds<D>& region) {
    if (lists_.empty()) return;
    grid.for_each_slot_near(region, tuning::sieve_slack * grid.max_radius(),
                            [this](std::size_t slot) { lists_[slot] = unknown; });
}

template <int D>
auto NearbyPieces<D>::find(const Motions<D>& motions, const Grid<D>& grid, Cell<D> cell,
                           double sway, double now) -> List {
    if (grid.is_open(cell)) return many;
    const Vec<D> centre = grid.centre_of(cell);
    const double radius = grid.max_radius() * (1 + tuning::sieve_slack);
    const Bounds<D> near =
        Bounds<D>{centre - grid.half_room(), centre + grid.half_room()}.widened(radius);
    const double reach = length(grid.half_room()) + radius;

    const Surfaces<D>& zones = motions.sensors.zones;
    bool senses = !zones.endless().empty();
    zones.pieces().for_each_near(near, motions.space,
                                 [&](Index /*zone*/, Vec<D> /*shift*/) { senses = true; });
    if (senses) return many;

    if (pieces_.size() > tuning::listed_pieces * lists_.size()) {
        std::fill(lists_.begin(), lists_.end(), unknown);
        pieces_.resize(many + 1);
    }
    const std::size_t start = pieces_.size();
    const Surfaces<D>& surfaces = motions.surfaces;
    for (const Index surface : surfaces.endless()) {
        const double gap = surfaces.touch(surface, centre, 0, now).gap;
        if (gap <= reach + (surfaces.advances(surface) ? sway : 0))
            pieces_.push_back({bounds_of(Vec<D>{}, never), surface});
    }
    bool has_mesh = false;
    surfaces.pieces().for_each_near(near, motions.space, [&](Index surface, Vec<D> shift) {
        const Surface<D>& piece = surfaces[surface];
        has_mesh = has_mesh || piece.type == PieceType::mesh;
        const Vec<D> offset = centre + shift - piece.origin;
        // A piece that reaches very far rounds its distances by more than the slack.
        const double blur = tuning::core_round_off * (length(offset) + length(piece.origin));
        const bool is_far = !surfaces.advances(surface) &&
                            length(from_core(piece, offset)) > reach + piece.radius + blur;
        if (!is_far && pieces_.size() <= start + tuning::listed_pieces)
            pieces_.push_back({surfaces.reach_of(surface), surface});
    });
    const std::size_t count = pieces_.size() - start;
    if (count == 0 || count > tuning::listed_pieces || has_mesh) {
        pieces_.resize(start);
        return count == 0 ? none : many;
    }
    pieces_[start].count = static_cast<Index>(count);
    return static_cast<List>(start);
}

template class NearbyPieces<2>;
template class NearbyPieces<3>;

} // namespace carom::detail
