#include "view/placement.hpp"

namespace carom::view {
namespace {

using draw::length;

constexpr double pointer_reach = 6; ///< In the viewport's units.
constexpr double search_radii = 3;
constexpr int places_tried = 300;

/// By the shortest way, which may lead through a periodic side.
double distance(const draw::State& state, Vec3 a, Vec3 b) {
    Vec3 offset = b - a;
    for (int axis = 0; state.box && axis < 3; ++axis) {
        if (!state.periodic.at(axis)) continue;
        offset[axis] = std::remainder(offset[axis], state.box->size()[axis]);
    }
    return length(offset);
}

double pixels_to(const ObstacleDef3& shape, int dimensions, const draw::Projection& view,
                 Vec2 pixel) {
    if (draw::has_facets(shape)) return detail::never;
    if (draw::form_of(shape) == draw::Form::area) { // What lies on it is picked first.
        return std::max(draw::clearance(shape, view.point_at(pixel)) * view.scale(), 2.0);
    }
    const auto to_capsule = [&](Vec3 from, Vec3 to) {
        const draw::Projected start = view.of(from);
        if (start.scale == 0) return detail::never;
        const Vec2 nearest = draw::nearest_on_segment(pixel, start.pixel, view.of(to).pixel);
        return length(pixel - nearest) - draw::thickness_of(shape) * start.scale;
    };
    if (detail::form_of(shape) == detail::Form::disc ||
        detail::form_of(shape) == detail::Form::hole) {
        return to_capsule(shape.position, shape.position);
    }
    double nearest = detail::never;
    for (const auto& [from, to] : draw::segments_of(shape)) {
        nearest = std::min(nearest, to_capsule(from, to));
    }
    if (detail::form_of(shape) == detail::Form::lines || dimensions == 3) return nearest;
    return std::abs(draw::clearance(shape, view.point_at(pixel))) * view.scale();
}

} // namespace

const draw::Ball* ball_at(const draw::State& state, const draw::Projection& view, Vec2 pixel) {
    const draw::Ball* best = nullptr;
    std::pair<double, double> best_rank{pointer_reach * view.viewport().unit, 0};
    for (const draw::Ball& ball : state.balls) {
        const draw::Projected seen = view.of(ball.position);
        const double miss = std::max(length(seen.pixel - pixel) - ball.radius * seen.scale, 0.0);
        const std::pair rank{miss, view.remoteness(ball.position, ball.radius)};
        if (seen.scale == 0 || !(rank < best_rank)) continue;
        best = &ball;
        best_rank = rank;
    }
    return best;
}

std::optional<SolidSpot> solid_at(const draw::State& state, const draw::Projection& view,
                                  Vec2 pixel) {
    std::optional<SolidSpot> nearest;
    for (const draw::Obstacle& obstacle : state.obstacles) {
        if (!obstacle.facets) continue;
        const std::optional<draw::Spot> spot = draw::spot_under(obstacle, view, pixel);
        if (!spot || (nearest && nearest->spot.distance < spot->distance)) continue;
        nearest = SolidSpot{&obstacle, *spot};
    }
    return nearest;
}

const draw::Obstacle* obstacle_at(const draw::State& state, const draw::Projection& view,
                                  Vec2 pixel) {
    const draw::Obstacle* best = nullptr;
    double least = pointer_reach * view.viewport().unit;
    for (const draw::Obstacle& obstacle : state.obstacles) {
        const double miss = pixels_to(obstacle.shape, state.dimensions, view, pixel);
        if (!(miss < least)) continue;
        best = &obstacle;
        least = miss;
    }
    const std::optional<SolidSpot> solid = solid_at(state, view, pixel);
    if (!solid) return best;
    if (best == nullptr) return solid->obstacle;
    // A peg or a pocket may be behind the solid.
    const double ahead = view.in_view(best->shape.position - solid->spot.point).z;
    const bool hidden = !draw::has_outline(best->shape) && ahead < -best->shape.radius;
    return hidden ? solid->obstacle : best;
}

Vec3 inside_walls(const draw::State& state, Vec3 centre, double radius) {
    for (int axis = 0; state.box && axis < state.dimensions; ++axis) {
        const double room = state.periodic.at(axis) ? 0 : radius;
        centre[axis] = std::max(std::min(centre[axis], state.box->max[axis] - room),
                                state.box->min[axis] + room);
    }
    return centre;
}

std::optional<Vec3> free_place_for(const draw::Ball& ball, const draw::State& state,
                                   const draw::Projection& view) {
    const Vec3 wanted = inside_walls(state, ball.position, ball.radius);
    std::vector<const draw::Ball*> near;
    for (const draw::Ball& other : state.balls) {
        const double gap = distance(state, wanted, other.position) - other.radius - ball.radius;
        if (other.id != ball.id && gap < search_radii * ball.radius) near.push_back(&other);
    }
    const auto is_free = [&](Vec3 place) {
        const auto hits_ball = [&](const draw::Ball* other) {
            return distance(state, place, other->position) < other->radius + ball.radius;
        };
        const auto hits_obstacle = [&](const draw::Obstacle& obstacle) {
            return !draw::is_see_through(obstacle.shape) &&
                   draw::clearance(obstacle.shape, place) < ball.radius;
        };
        return std::none_of(near.begin(), near.end(), hits_ball) &&
               std::none_of(state.obstacles.begin(), state.obstacles.end(), hits_obstacle);
    };
    // A sunflower's spiral covers a disc evenly, from the middle outward.
    constexpr double golden_angle = 2.399963;
    for (int i = 0; i < places_tried; ++i) {
        const double reach = search_radii * ball.radius * std::sqrt(i / double{places_tried});
        const Vec3 direction =
            view.right() * std::cos(golden_angle * i) + view.up() * std::sin(golden_angle * i);
        const Vec3 place = inside_walls(state, wanted + direction * reach, ball.radius);
        if (is_free(place)) return place;
    }
    return std::nullopt;
}

} // namespace carom::view
