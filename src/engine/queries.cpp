#include "engine/queries.hpp"

#include "pieces/mesh_sweep.hpp"
#include "pieces/stepped_touch.hpp"

#include <tuple>

namespace carom::detail {
namespace {

/// Calls `visit(index, shape)` for at least each thing that `filter` admits and that comes within
/// `radius` of `region`, as it stands now. In a periodic box, in each image that may.
template <int D, class Visit>
void for_each_near(WorldState<D>& state, const Bounds<D>& region, double radius,
                   const Filter& filter, const Visit& visit) {
    const Motions<D>& motions = state.motions;
    const double now = state.clock.now;
    // Along a periodic axis the nearest image of anything is within half a period.
    Bounds<D> reached = region.widened(radius);
    for (int axis = 0; axis < D; ++axis) {
        if (!motions.space.wraps(axis)) continue;
        reached.min[axis] =
            std::max(reached.min[axis], region.min[axis] - motions.space.period[axis]);
        reached.max[axis] =
            std::min(reached.max[axis], region.max[axis] + motions.space.period[axis]);
    }
    const auto visit_images = [&](Index index, Surface<D> shape) {
        if (is_endless(shape) || !motions.space.has_period) return visit(index, shape);
        const Vec<D> origin = shape.origin;
        const Bounds<D> own = bounds_of(shape);
        for_each_image(motions.space, reached, own, [&](Vec<D> shift) {
            shape.origin = origin - shift;
            visit(index, shape);
        });
    };

    std::vector<Index> balls;
    if (motions.size() > 0) state.scheduler.collect_near(motions, now, region, radius, balls);
    for (const Index ball : balls) {
        const Trait& trait = motions.trait(ball);
        if (trait.pocketed || (trait.filter.group & filter.mask) == 0) continue;
        if (state.journal.balls.of(ball) == filter.ignore) continue;
        const double own = motions.radius(ball, now);
        motions.space.for_each_lap(reached.widened(own), now, [&](Vec<D> lap) {
            visit_images(ball, sphere_at(motions.position(ball, now) + lap, own));
        });
    }
    for (const Surfaces<D>* surfaces : {&motions.surfaces, &motions.sensors.zones}) {
        surfaces->for_each_near(reached, [&](Index surface) {
            const Surface<D>& piece = (*surfaces)[surface];
            if (piece.owner != no_index && (piece.filter.group & filter.mask) == 0) return;
            // A polygon's area stands for its edges, and a band for its ribs.
            if (piece.sides == Sides::front || piece.type == PieceType::rib) return;
            visit_images(surface, surfaces->posed(surface, now));
        });
        if (!filter.sensors) break;
    }
}

template <int D> double furthest_cast(const Space<D>& space, Vec<D> direction) {
    if (!space.has_period) return tolerance::largest_number;
    constexpr double diagonals = 16;
    constexpr double most_periods = 4096;
    return std::min(diagonals * length(space.max - space.min),
                    most_periods / length(scale(direction, space.inverse_period)));
}

} // namespace

template <int D>
std::vector<Thing> overlapping(WorldState<D>& state, Bounds<D> region, double radius,
                               const Filter& filter) {
    // One period holds an image of everything.
    const Space<D>& space = state.motions.space;
    const Vec<D> wrap = space.wrapped(region.min) - region.min;
    region = {region.min + wrap, region.max + wrap};
    for (int axis = 0; axis < D; ++axis) {
        if (space.wraps(axis))
            region.max[axis] = std::min(region.max[axis], region.min[axis] + space.period[axis]);
    }
    std::vector<Thing> found;
    for_each_near(state, region, radius, filter, [&](Index index, const Surface<D>& shape) {
        if (with_piece(shape, [&](auto kind) { return kind.gap_to(shape, region); }) <= radius)
            found.push_back(state.journal.thing(state.motions, index));
    });
    const auto rank = [](const Thing& thing) {
        return std::tuple(thing.kind, thing.ball.index, thing.wall, thing.obstacle.index);
    };
    std::sort(found.begin(), found.end(),
              [&](const Thing& a, const Thing& b) { return rank(a) < rank(b); });
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

// Looks along ever longer stretches, so that a near hit costs little and a far one is reached.
template <int D>
std::optional<CastHit<D>> first_along(WorldState<D>& state, const Cast<D>& cast,
                                      const Filter& filter) {
    const Motions<D>& motions = state.motions;
    const Vec<D> origin = motions.space.wrapped(cast.origin);
    const Vec<D> direction = unit(cast.direction);
    const double furthest = std::min(cast.distance, furthest_cast(motions.space, direction));
    double longest = 1 / length(scale(direction, motions.space.inverse_period));
    if (motions.space.shears()) longest = std::min(longest, motions.space.height());
    state.scheduler.prepare(motions, state.clock.now);
    double stretch = std::min(state.scheduler.finest_cell(), longest);
    if (motions.surfaces.spacing() > 0) stretch = std::min(stretch, motions.surfaces.spacing());

    Meeting first;
    CastHit<D> hit;
    // A ray needs some width to meet a piece that has no thickness.
    const auto hair_for = [&](const Surface<D>& shape) {
        const Bounds<D> box = bounds_of(shape);
        return tolerance::ray_width *
               (length(box.min - origin) + length(box.max - box.min) + length(origin));
    };
    const auto test_piece = [&](Index index, const Surface<D>& shape) {
        const double hair = hair_for(shape);
        const double radius =
            shape.radius == 0 && !is_endless(shape) ? std::max(cast.radius, hair) : cast.radius;
        const RelativePath<D> course{origin, direction, {}, radius, 0, 1};
        const double distance =
            shape.sides == Sides::one_way
                ? one_way_touch(shape, course, 0, std::max(hair, tolerance::one_way_depth * radius),
                                furthest)
                : stepped_touch(shape, course, 0, Crossing::inward, furthest);
        if (distance > furthest || !first.keep_earlier({distance, index})) return;
        const Vec<D> centre = origin + direction * distance;
        Vec<D> normal = shape.touch(centre, radius).normal;
        // Round-off may have taken a ray's end to either side, and hides the way to an edge.
        if (radius == hair && shape.type == PieceType::capsule && D == 2) {
            normal = direction - shape.direction * dot(direction, shape.direction);
            normal = normal == Vec<D>{} ? direction : unit(normal);
        } else if (radius == hair && shape.type == PieceType::triangle &&
                   shape.direction != Vec<D>{}) {
            normal = shape.direction;
        }
        if (radius == hair && dot(normal, direction) < 0) normal = -normal;
        hit = {state.journal.thing(motions, index), distance,
               motions.space.inside(centre + normal * cast.radius, state.clock.now), normal};
    };
    double from = 0;
    double span = 0;
    const auto test = [&](Index index, const Surface<D>& shape) {
        if (shape.type != PieceType::mesh) return test_piece(index, shape);
        if constexpr (D == 3) {
            const double reach = std::max(cast.radius, hair_for(shape));
            sweep_mesh(shape, {origin, direction}, {from, from + span, reach}, [&](Index number) {
                test_piece(shape.first_triangle + number, MeshPiece::triangle(shape, number));
                return first.time;
            });
        }
    };
    for (int step = 0; from <= furthest && from <= first.time; ++step) {
        const bool last = step >= tuning::cast_stretches && longest == never;
        span = last ? furthest - from : std::min(stretch, furthest - from);
        const Bounds<D> swept_over = swept(origin + direction * from, direction, {}, span);
        for_each_near(state, swept_over, cast.radius + tuning::cell_slack * stretch, filter, test);
        if (span == furthest - from) break;
        from += span;
        stretch = std::min(stretch * tuning::growth, longest);
    }
    return first.time == never ? std::nullopt : std::optional(hit);
}

template std::vector<Thing> overlapping(WorldState<2>&, Bounds<2>, double, const Filter&);
template std::vector<Thing> overlapping(WorldState<3>&, Bounds<3>, double, const Filter&);
template std::optional<CastHit<2>> first_along(WorldState<2>&, const Cast<2>&, const Filter&);
template std::optional<CastHit<3>> first_along(WorldState<3>&, const Cast<3>&, const Filter&);

} // namespace carom::detail
