#include "make/push_apart.hpp"

#include "make/cell_grid.hpp"

#include <cmath>
#include <limits>

namespace carom::make {
namespace {

/// A pair is pushed apart by this many times its overlap. Overshooting spreads a crowd in far
/// fewer rounds than pushing to contact, and leaves gaps as a fluid has them.
constexpr double overshoot = 1.7;
/// And by this share of its contact distance, so that an overlap cannot dwindle for ever.
constexpr double least_push = 1e-3;
/// The balls have jammed if this many rounds do not bring the overlap down to `progress` of it.
constexpr int patience = 150;
constexpr double progress = 0.9;

constexpr std::uint32_t no_ball = std::numeric_limits<std::uint32_t>::max();

/// Looks only at balls that have moved since it last looked, so the last overlaps are cheap.
template <int D> class Crowd {
public:
    Crowd(Packing<D>& packing, double scale)
        : size_(packing.size), periodic_(packing.periodic), reach_(scale * clearance),
          balls_(packing.balls), grid_(packing), first_(grid_.size(), no_ball),
          next_(balls_.size()), moved_(balls_.size(), 1) {
        for (auto& ball : balls_) ball.centre = confined(ball.centre, ball.radius);
        grid_.sort(balls_);
        for (std::uint32_t ball = 0; ball < balls_.size(); ++ball) link(ball);
    }

    /// Returns the sum of the pushes, which is zero only if nothing overlaps.
    double push_round() {
        double pushed = 0;
        for (std::uint32_t ball = 0; ball < balls_.size(); ++ball) {
            if (moved_[ball] == 0) continue;
            moved_[ball] = 0;
            find_overlapping(ball);
            for (const std::uint32_t other : overlapping_) pushed += push_pair(ball, other);
        }
        return pushed;
    }

private:
    /// From `a` to the nearest image of `b`.
    [[nodiscard]] Vec<D> separation(Vec<D> a, Vec<D> b) const {
        Vec<D> apart = b - a;
        if (!periodic_) return apart;
        for (int axis = 0; axis < D; ++axis) {
            if (2 * std::abs(apart[axis]) > size_[axis]) {
                apart[axis] -= std::copysign(size_[axis], apart[axis]);
            }
        }
        return apart;
    }

    [[nodiscard]] Vec<D> confined(Vec<D> centre, double radius) const {
        for (int axis = 0; axis < D; ++axis) {
            double& x = centre[axis];
            if (periodic_) {
                while (x < 0) x += size_[axis];
                while (x >= size_[axis]) x -= size_[axis];
                continue;
            }
            const double low = radius * reach_;
            const double high = size_[axis] - low;
            if (x < low) x += overshoot * (low - x);
            if (x > high) x -= overshoot * (x - high);
            x = std::clamp(x, low, high);
        }
        return centre;
    }

    void find_overlapping(std::uint32_t ball) {
        overlapping_.clear();
        const detail::Sphere<D> own = balls_[ball];
        grid_.for_each_cell_near(own.centre, [&](std::uint32_t cell) {
            for (std::uint32_t other = first_[cell]; other != no_ball; other = next_[other]) {
                const Vec<D> apart = separation(own.centre, balls_[other].centre);
                const double contact = (own.radius + balls_[other].radius) * reach_;
                if (dot(apart, apart) < contact * contact && other != ball) {
                    overlapping_.push_back(other);
                }
            }
        });
    }

    double push_pair(std::uint32_t a, std::uint32_t b) {
        const Vec<D> apart = separation(balls_[a].centre, balls_[b].centre);
        const double distance = std::sqrt(dot(apart, apart));
        const double radii = balls_[a].radius + balls_[b].radius;
        const double contact = radii * reach_;
        const double push = overshoot * std::max(contact - distance, 0.0) + least_push * contact;
        Vec<D> direction{};
        direction.x = 1;
        if (distance > 0) direction = apart / distance;
        // The smaller ball gives way more.
        move(a, direction * (-push * (balls_[b].radius / radii)));
        move(b, direction * (push * (balls_[a].radius / radii)));
        return push;
    }

    void move(std::uint32_t ball, Vec<D> step) {
        Vec<D>& centre = balls_[ball].centre;
        const std::uint32_t old_cell = grid_.cell_of(centre);
        centre = confined(centre + step, balls_[ball].radius);
        moved_[ball] = 1;
        if (grid_.cell_of(centre) == old_cell) return;
        std::uint32_t* link_to_ball = &first_[old_cell];
        while (*link_to_ball != ball) link_to_ball = &next_[*link_to_ball];
        *link_to_ball = next_[ball];
        link(ball);
    }

    void link(std::uint32_t ball) {
        std::uint32_t& first = first_[grid_.cell_of(balls_[ball].centre)];
        next_[ball] = first;
        first = ball;
    }

    Vec<D> size_;
    bool periodic_;
    double reach_; ///< Of a ball, in its radii.
    std::vector<detail::Sphere<D>>& balls_;
    CellGrid<D> grid_;
    std::vector<std::uint32_t> first_; ///< For each cell, the start of its chain of balls.
    std::vector<std::uint32_t> next_;
    std::vector<std::uint8_t> moved_;
    std::vector<std::uint32_t> overlapping_;
};

template <int D> bool each_ball_fits(const Packing<D>& packing, double scale) {
    double narrowest = packing.size.x;
    for (int axis = 1; axis < D; ++axis) narrowest = std::min(narrowest, packing.size[axis]);
    return std::all_of(packing.balls.begin(), packing.balls.end(), [&](const auto& ball) {
        return 2 * ball.radius * scale * clearance < narrowest;
    });
}

} // namespace

template <int D> bool push_apart(Packing<D>& packing, double scale) {
    if (!each_ball_fits(packing, scale)) return false;
    Crowd<D> crowd(packing, scale);
    double goal = std::numeric_limits<double>::infinity();
    for (int idle_rounds = 0; idle_rounds < patience; ++idle_rounds) {
        const double pushed = crowd.push_round();
        if (pushed == 0) return true;
        if (pushed < goal) {
            goal = progress * pushed;
            idle_rounds = 0;
        }
    }
    return false;
}

template bool push_apart(Packing<2>&, double);
template bool push_apart(Packing<3>&, double);

} // namespace carom::make
