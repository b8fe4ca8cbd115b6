#include "measure/room.hpp"

#include "core/vector_math.hpp"
#include "measure/in_play.hpp"
#include "shapes/obstacle.hpp"

#include <set>

namespace carom::measure {
namespace {

using detail::length;
using detail::never;

/// A piece that stands out of a side by less than this many radii takes no room.
constexpr double flush = 1e-6;

/// The corner that reaches furthest along `way`.
template <int D> Vec<D> corner_towards(const detail::Bounds<D>& box, Vec<D> way) {
    Vec<D> corner;
    for (int axis = 0; axis < D; ++axis) corner[axis] = (way[axis] > 0 ? box.max : box.min)[axis];
    return corner;
}

} // namespace

template <int D> bool changes_room(const ObstacleDef<D>& obstacle) {
    if (obstacle.sensor || obstacle.zone) return false;
    if (obstacle.slider) return true;
    if (obstacle.hinge)
        return detail::is_turned_by(obstacle, D == 2 ? Vec3{0, 0, 1} : obstacle.hinge->axis);
    if (obstacle.duration == 0.0) return false;
    const auto is_advanced_by = [&](Vec<D> way) {
        return detail::form_of(obstacle) == detail::Form::half_space
                   ? dot(way, obstacle.normal) != 0
                   : way != Vec<D>{};
    };
    if (obstacle.oscillation && is_advanced_by(obstacle.oscillation->amplitude)) return true;
    return is_advanced_by(obstacle.velocity) ||
           detail::is_turned_by(obstacle, detail::felt_spin<D>(obstacle.angular_velocity));
}

template <int D>
Room<D>::Room(const World<D>& world)
    : box_(world.definition().box.value_or(Box<D>{})), flats_(box_) {
    const std::vector<ObstacleId> obstacles = world.obstacles();
    if (obstacles.empty()) return;
    std::set<std::pair<std::uint32_t, std::uint32_t>> filters;
    for_each_in_play(world, [&](BallId, const BallDef<D>& ball) {
        filters.insert({ball.group, ball.mask});
        least_radius_ = std::min(least_radius_, ball.radius);
        widest_ball_ = std::max(widest_ball_, 2 * ball.radius);
    });
    for (const ObstacleId id : obstacles) {
        ObstacleDef<D> obstacle = world.obstacle(id);
        if (obstacle.oscillation)
            detail::displace(obstacle, world.displacement(id), detail::Space<D>());
        const auto met = std::count_if(filters.begin(), filters.end(), [&](const auto& filter) {
            return (filter.first & obstacle.mask) != 0 && (filter.second & obstacle.group) != 0;
        });
        if (obstacle.sensor || obstacle.zone || (met == 0 && !filters.empty())) continue;
        is_same_for_all_ = is_same_for_all_ && met == std::ssize(filters);
        add(obstacle);
    }
    if (filters.empty()) least_radius_ = 0;
    cut_at_pistons(world);
    std::erase_if(solids_, [&](const Piece& piece) { return is_hidden(piece); });
    std::erase_if(lumps_, [&](const detail::Bounds<D>& lump) { return is_hidden(lump); });
}

template <int D> void Room<D>::add(const ObstacleDef<D>& obstacle) {
    const Piece round{obstacle.position, obstacle.position, obstacle.radius};
    switch (detail::form_of(obstacle)) {
    case detail::Form::half_space:
        return flats_.cut({obstacle.position, detail::unit(obstacle.normal)});
    case detail::Form::disc:
        return solids_.push_back(round);
    case detail::Form::hollow:
        return bowls_.push_back(round);
    case detail::Form::hole:
        return pockets_.push_back(round);
    case detail::Form::shell:
        return lumps_.push_back(detail::bounds_of(obstacle));
    case detail::Form::lines:
    case detail::Form::area:
        if (obstacle.one_way || obstacle.type == ObstacleType::arc ||
            (D == 3 && obstacle.type == ObstacleType::block)) {
            return lumps_.push_back(detail::bounds_of(obstacle));
        }
        for (const auto& [from, to] : detail::segments_of(obstacle))
            solids_.push_back({from, to, obstacle.radius});
    }
}

// A segment right across a 2D box, with every ball on one side of it, is as good as a plane.
template <int D> void Room<D>::cut_at_pistons(const World<D>& world) {
    for (const Piece& piece : solids_) {
        if (D != 2 || piece.from == piece.to || !spans_box(piece)) continue;
        Vec<D> normal = detail::unit(detail::turning({0, 0, 1}, piece.to - piece.from));
        std::array<bool, 2> has_balls{};
        for_each_in_play(world, [&](BallId, const BallDef<D>& ball) {
            has_balls[dot(ball.position - piece.from, normal) > 0 ? 1 : 0] = true;
        });
        if (has_balls[0] == has_balls[1]) continue;
        if (has_balls[0]) normal = -normal;
        flats_.cut({piece.from + normal * piece.radius, normal});
    }
}

template <int D> bool Room<D>::spans_box(const Piece& piece) const {
    const Vec<D> along = detail::unit(piece.to - piece.from);
    double enters = -never;
    double leaves = never;
    for (int axis = 0; axis < D; ++axis) {
        if (box_.periodic[axis] && along[1 - axis % 2] != 0) return false; // Balls go round it.
        if (along[axis] == 0) continue;
        const double low = (box_.min[axis] - piece.from[axis]) / along[axis];
        const double high = (box_.max[axis] - piece.from[axis]) / along[axis];
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    const double too_narrow = piece.radius + least_radius_;
    return enters >= -too_narrow && leaves <= length(piece.to - piece.from) + too_narrow;
}

template <int D> bool Room<D>::is_hidden(const Piece& piece) const {
    for (std::size_t i = 0; i < flats_.sides().size(); ++i) {
        const HalfSpace<D>& side = flats_.sides()[i];
        const double top = std::max(side.height_of(piece.from), side.height_of(piece.to));
        if (is_solid(i) && top + piece.radius <= flush * least_radius_) return true;
    }
    return false;
}

template <int D> bool Room<D>::is_hidden(const detail::Bounds<D>& lump) const {
    for (std::size_t i = 0; i < flats_.sides().size(); ++i) {
        const HalfSpace<D>& side = flats_.sides()[i];
        const double top = side.height_of(corner_towards(lump, side.normal));
        if (is_solid(i) && top <= flush * least_radius_) return true;
    }
    return false;
}

template <int D> bool Room<D>::is_solid(std::size_t side) const {
    return side / 2 >= std::size_t{D} || !box_.periodic[side / 2];
}

/// Whether some ball can't pass between them.
template <int D> bool Room<D>::is_near(const Piece& piece, const HalfSpace<D>& side) const {
    const double lowest = std::min(side.height_of(piece.from), side.height_of(piece.to));
    return lowest - piece.radius < widest_ball_;
}

template <int D> double Room<D>::distance(Vec<D> a, Vec<D> b) const {
    Vec<D> apart = b - a;
    for (int axis = 0; axis < D; ++axis) {
        const double period = box_.max[axis] - box_.min[axis];
        if (box_.periodic[axis])
            apart[axis] -= period * detail::nearest_whole(apart[axis] / period);
    }
    return length(apart);
}

template <int D> std::optional<double> Room<D>::wall_area(std::size_t wall) const {
    if (!is_solid(wall)) return 0;
    if (!is_same_for_all_) return std::nullopt;
    const HalfSpace<D>& side = flats_.sides()[wall];
    const double area = flats_.area(wall);
    const auto hides = [&](const Piece& bowl) { return side.height_of(bowl.from) >= bowl.radius; };
    if (area == 0 || std::any_of(bowls_.begin(), bowls_.end(), hides)) return 0;
    for (const Piece& bowl : bowls_) {
        for (const Vec<D>& corner : flats_.corners(wall)) {
            if (length(corner - bowl.from) > bowl.radius) return std::nullopt;
        }
    }
    const auto blocks = [&](const Piece& piece) { return is_near(piece, side); };
    if (std::any_of(solids_.begin(), solids_.end(), blocks)) return std::nullopt;
    const auto may_block = [&](const detail::Bounds<D>& lump) {
        return side.height_of(corner_towards(lump, -side.normal)) < widest_ball_;
    };
    if (std::any_of(lumps_.begin(), lumps_.end(), may_block)) return std::nullopt;
    return area;
}

template <int D> std::optional<double> Room<D>::volume() const {
    if (!is_same_for_all_ || !solids_.empty() || !lumps_.empty() || !bowls_.empty())
        return std::nullopt;
    return flats_.volume();
}

template <int D> bool Room<D>::is_whole_box() const {
    return flats_.sides().size() == std::size_t{2} * D && solids_.empty() && lumps_.empty() &&
           bowls_.empty() && pockets_.empty();
}

// Sides and bowls leave a convex room. Pegs can't divide it if each is near one thing at most, and
// that is a side or a bowl.
template <int D> bool Room<D>::is_in_one_piece() const {
    for (auto peg = solids_.begin(); peg != solids_.end(); ++peg) {
        const auto is_close = [&](const Piece& other) {
            return distance(peg->from, other.from) - peg->radius - other.radius < widest_ball_;
        };
        if (peg->from != peg->to || std::any_of(solids_.begin(), peg, is_close)) return false;
        auto near = std::count_if(bowls_.begin(), bowls_.end(), [&](const Piece& bowl) {
            return bowl.radius - length(peg->from - bowl.from) - peg->radius < widest_ball_;
        });
        for (std::size_t side = 0; side < flats_.sides().size(); ++side) {
            if (is_solid(side)) {
                near += is_near(*peg, flats_.sides()[side]) ? 1 : 0;
            } else if (const int axis = static_cast<int>(side / 2);
                       box_.max[axis] - box_.min[axis] - 2 * peg->radius < widest_ball_) {
                ++near; // To its own image.
            }
        }
        if (near > 1) return false;
    }
    return is_same_for_all_ && lumps_.empty();
}

template <int D> bool Room<D>::admits(Vec<D> centre, double radius) const {
    for (std::size_t side = 0; side < flats_.sides().size(); ++side) {
        if (is_solid(side) && flats_.sides()[side].height_of(centre) < radius) return false;
    }
    const auto reaches = [&](const std::vector<Piece>& pieces, double margin) {
        return std::any_of(pieces.begin(), pieces.end(), [&](const Piece& piece) {
            return distance(centre, piece.from) < piece.radius + margin;
        });
    };
    const auto holds = [&](const Piece& bowl) {
        return length(centre - bowl.from) <= bowl.radius - radius;
    };
    return std::all_of(bowls_.begin(), bowls_.end(), holds) && !reaches(solids_, radius) &&
           !reaches(pockets_, 0);
}

template bool changes_room(const ObstacleDef<2>&);
template bool changes_room(const ObstacleDef<3>&);
template class Room<2>;
template class Room<3>;

} // namespace carom::measure
