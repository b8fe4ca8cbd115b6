#pragma once

#include "models/impact.hpp"
#include "shapes/surfaces.hpp"
#include "state/clock.hpp"
#include "support/scenes.hpp"

namespace carom::test {

/// The definition of the motion: before each collision, try every pair in every nearby image. It
/// shares the formulas with the engine, and none of the bookkeeping. Obstacles must stand still, in
/// a box that has no period.
template <int D> class Oracle {
public:
    explicit Oracle(const TestScene<D>& scene)
        : world_(scene.world), space_(world_.box), surfaces_(world_.box), clock_{world_.time} {
        for (const BallDef<D>& ball : scene.balls) add_ball(ball);
        for (detail::Index wall = 0; wall < 2 * D; ++wall) {
            if (space_.has_walls(wall / 2))
                pieces_.push_back(surfaces_[detail::first_surface + wall]);
        }
        for (detail::Index owner = 0; owner < world_.obstacles.size(); ++owner)
            surfaces_.place(owner, world_.obstacles[owner]);
        for (detail::Index owner = 0; owner < world_.obstacles.size(); ++owner) {
            for (const detail::Index piece : surfaces_.pieces_of(owner))
                add_piece(surfaces_[piece]);
        }
    }

    void add_ball(const BallDef<D>& ball) {
        paths_.push_back({space_.wrapped(ball.position), ball.velocity, clock_.now, ball.radius});
        masses_.push_back(ball.mass);
    }

    void advance_to(double time) {
        for (auto& timeline = world_.timeline; !timeline.empty() && timeline[0].time <= time;) {
            collide_until(timeline[0].time);
            start_epoch();
            world_.gravity = timeline[0].gravity;
            timeline.erase(timeline.begin());
        }
        collide_until(time);
    }

    [[nodiscard]] Vec<D> position(std::size_t ball) const {
        return space_.wrapped(at(ball, clock_.now).position);
    }
    [[nodiscard]] Vec<D> velocity(std::size_t ball) const { return at(ball, clock_.now).velocity; }

    std::uint64_t collisions = 0;

private:
    struct Event {
        double time = detail::never;
        std::size_t a = 0;
        std::size_t b = 0;
        const detail::Surface<D>* piece = nullptr;
        Vec<D> shift{};
    };

    [[nodiscard]] detail::Path<D> at(std::size_t ball, double time) const {
        return anchored_at(paths_[ball], world_.gravity, time);
    }

    void add_piece(const detail::Surface<D>& piece) {
        if (!piece.tree) return pieces_.push_back(piece);
        if constexpr (D == 3) {
            for (detail::Index number = 0; number < piece.triangle_count; ++number)
                pieces_.push_back(detail::MeshPiece::triangle(piece, number));
        }
    }

    /// Lowers `first` to the pair's earliest collision, through any image that they pass by then.
    void try_pair(std::size_t a, std::size_t b, double limit, Event& first) const {
        const auto periods_at = [&](double time) {
            return detail::scale(at(b, time).position - at(a, time).position,
                                 space_.inverse_period);
        };
        const Vec<D> from = periods_at(clock_.now);
        const Vec<D> to = periods_at(std::min(limit, first.time));
        Vec<D> low;
        Vec<D> high;
        for (int axis = 0; axis < D; ++axis) {
            low[axis] = std::floor(std::min(from[axis], to[axis]));
            high[axis] = std::ceil(std::max(from[axis], to[axis]));
        }
        for_each_shift(space_, low, high, [&](Vec<D> shift) {
            const double time = touch_time(paths_[a], paths_[b], world_.gravity, shift);
            if (time < first.time) first = {time, a, b, nullptr, shift};
        });
    }

    [[nodiscard]] Event first_event(double limit) const {
        Event first;
        for (std::size_t a = 0; a < paths_.size(); ++a) {
            for (std::size_t b = a + 1; b < paths_.size(); ++b) try_pair(a, b, limit, first);
            for (const detail::Surface<D>& piece : pieces_) {
                const detail::Path<D>& path = paths_[a];
                const double time =
                    path.time +
                    piece.time_to_touch({path.position, path.velocity, world_.gravity, path.radius,
                                         0, detail::squared(path.velocity)},
                                        0, detail::never);
                if (time < first.time) first = {time, a, a, &piece};
            }
        }
        return first;
    }

    void collide_until(double time) {
        for (;;) {
            // Looking only a little ahead keeps the images few.
            constexpr double stride = 0.1;
            const double limit = std::min(clock_.local(time), clock_.now + stride);
            const Event event = first_event(limit);
            if (event.time > limit) {
                clock_.now = limit;
                if (limit == clock_.local(time)) return;
                continue;
            }
            clock_.now = event.time;
            detail::Path<D>& a = paths_[event.a] = at(event.a, event.time);
            if (event.piece != nullptr) {
                detail::collide_with_surface(event.piece->touch(a.position, a.radius).normal,
                                             a.velocity, masses_[event.a], 1);
            } else {
                detail::Path<D>& b = paths_[event.b] = at(event.b, event.time);
                detail::collide((b.position - a.position) - event.shift, a.velocity,
                                masses_[event.a], b.velocity, masses_[event.b], 1);
            }
            ++collisions;
            if (++in_epoch_ >= detail::epoch_length(paths_.size())) start_epoch();
        }
    }

    void start_epoch() {
        const double before = clock_.now;
        clock_.rebase();
        for (std::size_t ball = 0; ball < paths_.size(); ++ball) {
            const detail::Path<D> path = at(ball, before);
            paths_[ball] = {space_.wrapped(path.position), path.velocity, clock_.now, path.radius};
        }
        in_epoch_ = 0;
    }

    WorldDef<D> world_;
    detail::Space<D> space_;
    detail::Surfaces<D> surfaces_;
    std::vector<detail::Surface<D>> pieces_;
    detail::Clock clock_;
    std::vector<detail::Path<D>> paths_;
    std::vector<double> masses_;
    std::uint64_t in_epoch_ = 0;
};

} // namespace carom::test
