// Looks for the positions without overlap whose squared distances from the given ones have the
// least sum. Each contact in turn pushes its two sides apart, and takes back what later turns out
// to be too much (Hildreth's method). A crowd that has not settled after many rounds is only
// pushed.
#include "scene/separate.hpp"

#include "scene/conflicts.hpp"
#include "scene/scene_check.hpp"
#include "shapes/surfaces.hpp"
#include "text/text.hpp"

#include <carom/error.hpp>

#include <fmt/format.h>

#include <numbers>
#include <random>

namespace carom::formats {
namespace {

using detail::Index;

/// In radii. A ball's neighbours are listed anew when it has moved this far.
constexpr double margin = 0.3;
/// More neighbours than this, in all and for each ball, are a mistake of units and not a crowd.
constexpr std::size_t most_contacts = 1'000'000;
constexpr std::size_t most_contacts_each = 40;
/// In radii. A contact that has been pushed is settled once it is this close to touching.
constexpr double settled = 1e-12;

/// In radii. Pushes that would turn by less are left as they are.
constexpr double least_turn = 1e-6;

/// Listing costs as much as several rounds, so an outdated list serves for this many.
constexpr int rounds_per_list = 6;

/// The first two manners each end after this many rounds, or visits to contacts.
constexpr int most_rounds = 400;
constexpr std::size_t most_visits = 2'000'000;
constexpr std::size_t most_visits_each = 30;
/// The balls have jammed if this many rounds do not bring the overlap down to `progress` of it.
constexpr int patience = 400;
constexpr double progress = 0.9;

/// Of two balls, or a ball and an obstacle.
bool groups_meet(const auto& a, const auto& b) {
    return detail::CollisionFilter{a.group, a.mask}.meets({b.group, b.mask});
}

struct Manner {
    double overshoot = 1; ///< Above 1, a push spreads through a crowd in far fewer rounds.
    bool takes_back = false;
    bool turns = false; ///< Brings earlier pushes round to the present line of centres.
    double extra = 0;   ///< In radii, so that an overlap cannot dwindle for ever.
    double wobble = 0;  ///< Of the direction, so that a row which is too long can buckle.
};
constexpr Manner turning{.overshoot = 1.5, .takes_back = true, .turns = true};
constexpr Manner careful{.overshoot = 1.5, .takes_back = true};
constexpr Manner rough{.overshoot = 1.7, .extra = 1e-3, .wobble = 1e-2};

template <int D> struct Contact {
    Index ball = 0;
    Index other = 0;   ///< A ball or a surface.
    double pushed = 0; ///< The distance that it has added so far.
    Vec<D> given{};    ///< The sum of its pushes.

    bool operator<(const Contact& next) const {
        return ball != next.ball ? ball < next.ball : other < next.other;
    }
    bool operator==(const Contact& next) const { return ball == next.ball && other == next.other; }
};

template <int D> class Separator {
public:
    explicit Separator(PackedScene<D>& scene)
        : scene_(&scene), balls_(scene.balls.cores()), space_(scene.world.box),
          surfaces_(scene.world.box), moved_in_(balls_.size()) {
        space_.start_clock(scene.world.time);
        for (Index i = 0; i < scene.world.obstacles.size(); ++i) {
            const ObstacleDef<D>& obstacle = scene.world.obstacles[i];
            if (!detail::is_solid(obstacle) || obstacle.one_way) continue;
            surfaces_.place(
                i, obstacle,
                {.shaking = detail::Shaking<D>::of(obstacle.oscillation, scene.world.time)});
        }
    }

    void run() {
        for (BallCore<D>& ball : balls_) bring_into_box(ball);
        list_contacts();
        if (settles(turning) || settles(careful)) return;
        double goal = std::numeric_limits<double>::infinity();
        for (int idle_rounds = 0; idle_rounds < patience; ++idle_rounds) {
            const bool list_is_whole = !outdated_;
            const double overlap = take_round(rough);
            if (overlap == 0 && is_finished()) return;
            if (!list_is_whole || overlap >= goal) continue;
            goal = progress * overlap;
            idle_rounds = 0;
        }
    }

private:
    bool settles(const Manner& manner) {
        const std::size_t last_visit = visits_ + most_visits + most_visits_each * balls_.size();
        for (int round = 0; round < most_rounds && visits_ < last_visit; ++round) {
            if (take_round(manner) == 0 && is_finished()) return true;
        }
        return false;
    }

    /// After a round that moved no ball. A new list may still show overlaps.
    bool is_finished() {
        if (!outdated_) return true;
        list_contacts();
        return false;
    }

    void bring_into_box(BallCore<D>& ball) const {
        for (int axis = 0; axis < D && !ball.pocketed; ++axis) {
            double& x = ball.position[axis];
            if (!space_.has_walls(axis)) continue;
            if (x < space_.min[axis]) x = space_.min[axis] + ball.radius;
            if (x > space_.max[axis]) x = space_.max[axis] - ball.radius;
        }
    }

    void list_contacts() {
        std::vector<Contact<D>> found;
        const auto add = [&](Index ball, Index other) {
            found.push_back({ball, other});
            if (found.size() <= most_contacts + most_contacts_each * balls_.size()) return true;
            throw Error("cannot separate the balls: nearly all of them lie on one spot; are the "
                        "radii in the unit of the positions?");
        };
        for_each_conflict(*scene_, 1 + margin, [&](const detail::Overlap& near) {
            return near.kind != Kind::ball || add(near.ball, near.other);
        });
        listed_at_.clear();
        for (Index ball = 0; ball < balls_.size(); ++ball) {
            listed_at_.push_back(balls_[ball].position);
            const double reach = (1 + margin) * balls_[ball].radius;
            surfaces_.for_each_near(detail::bounds_of(space_.wrapped(balls_[ball].position), reach),
                                    [&](Index surface) {
                                        if (is_near(balls_[ball], surface)) add(ball, surface);
                                    });
        }
        // Those that have pushed stay, however far apart, since they may have to take it back.
        std::erase_if(contacts_, [](const Contact<D>& old) { return old.pushed == 0; });
        found.insert(found.begin(), contacts_.begin(), contacts_.end());
        std::stable_sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
        contacts_ = std::move(found);
        std::fill(moved_in_.begin(), moved_in_.end(), round_);
        outdated_ = false;
    }

    [[nodiscard]] bool is_near(const BallCore<D>& ball, Index surface) const {
        const Index owner = surfaces_[surface].owner;
        if (owner != detail::no_index && !groups_meet(ball, scene_->world.obstacles[owner])) {
            return false;
        }
        return !ball.pocketed &&
               surfaces_.touch(surface, ball.position, ball.radius, 0).gap < margin * ball.radius;
    }

    /// Returns how far the contacts were from settled, in radii: zero only if it moved no ball.
    double take_round(const Manner& manner) {
        ++round_;
        double error = 0;
        for (Contact<D>& contact : contacts_) {
            if (!manner.takes_back) contact.pushed = 0;
            const Index other = detail::is_ball(contact.other) ? contact.other : contact.ball;
            if (std::max(moved_in_[contact.ball], moved_in_[other]) < round_ - 1) continue;
            error += settle(contact, manner);
            ++visits_;
        }
        if (outdated_ && round_ % rounds_per_list == 0) list_contacts();
        return error;
    }

    double settle(Contact<D>& contact, const Manner& manner) {
        const BallCore<D>& ball = balls_[contact.ball];
        const bool pair = detail::is_ball(contact.other);
        const double radius =
            std::min(ball.radius, balls_[pair ? contact.other : contact.ball].radius);
        const detail::Touch<D> touch = touch_of(contact);
        // A piece of a chain that the ball has slid off has nothing more to say.
        if (!touch.facing) return 0;
        const double error = manner.turns ? turn(contact, touch.normal, radius) : 0;

        const double overlap = -touch.gap;
        const double round_off = 4 * std::numeric_limits<double>::epsilon() *
                                 (detail::length(ball.position) + ball.radius);
        const double tolerance = (contact.pushed > 0 ? settled : decimal_round_off) * radius +
                                 std::min(round_off, rough.extra * radius);
        const bool too_far = manner.takes_back && contact.pushed > 0 && overlap < -tolerance;
        if (overlap <= tolerance && !too_far) return error;

        // A long step could take a ball through its neighbour.
        const double longest = std::abs(overlap) / 2 + margin * radius;
        const double wanted = std::clamp(manner.overshoot * overlap, -longest, longest);
        const double push = std::max(wanted + manner.extra * radius, -contact.pushed);
        Vec<D> direction = touch.normal == Vec<D>{} ? any_direction() : touch.normal;
        if (pair && manner.wobble > 0) direction += any_direction() * manner.wobble;
        contact.pushed += push;
        give(contact, direction * push);
        return error + std::abs(overlap) / radius;
    }

    /// The least sum has each contact's pushes along its line of centres. The harder it has pushed,
    /// the shorter the step that may be taken towards that.
    double turn(Contact<D>& contact, Vec<D> normal, double radius) {
        const Vec<D> step =
            (normal * contact.pushed - contact.given) * (radius / (2 * radius + contact.pushed));
        const double size = detail::length(step) / radius;
        if (size <= least_turn) return 0;
        give(contact, step);
        return size;
    }

    void give(Contact<D>& contact, Vec<D> push) {
        contact.given += push;
        if (!detail::is_ball(contact.other)) return move(contact.ball, -push);
        move(contact.ball, push / -2);
        move(contact.other, push / 2);
    }

    [[nodiscard]] detail::Touch<D> touch_of(const Contact<D>& contact) const {
        const BallCore<D>& ball = balls_[contact.ball];
        if (!detail::is_ball(contact.other)) {
            return surfaces_.touch(contact.other, ball.position, ball.radius, 0);
        }
        const BallCore<D>& other = balls_[contact.other];
        const Vec<D> apart = other.position - ball.position;
        return detail::touch_between(space_.nearest(apart, 0), ball.radius + other.radius);
    }

    void move(Index ball, Vec<D> step) {
        balls_[ball].position += step;
        moved_in_[ball] = round_;
        const double gone = detail::length(balls_[ball].position - listed_at_[ball]);
        outdated_ = outdated_ || gone > margin * balls_[ball].radius;
    }

    Vec<D> any_direction() {
        Vec<D> direction;
        constexpr double middle = std::minstd_rand::max() / 2.0 + 0.25; // Which no draw equals.
        for (int axis = 0; axis < D; ++axis)
            direction[axis] = static_cast<double>(random_()) - middle;
        return direction / detail::length(direction);
    }

    const PackedScene<D>* scene_;
    std::span<BallCore<D>> balls_;
    detail::Space<D> space_;
    detail::Surfaces<D> surfaces_;
    std::vector<Contact<D>> contacts_;
    std::vector<Vec<D>> listed_at_;
    std::vector<int> moved_in_; ///< The last round in which each ball moved.
    int round_ = 0;
    std::size_t visits_ = 0;
    bool outdated_ = false;
    std::minstd_rand random_;
};

/// The share of the box that the balls fill, or 0 in open space. Throws if that alone is too much.
template <int D> double checked_packing(const PackedScene<D>& scene) {
    if (!scene.world.box) return 0;
    const Vec<D> size = scene.world.box->max - scene.world.box->min;
    double packing = 0;
    for (std::size_t index = 0; index < scene.balls.size(); ++index) {
        const BallCore<D>& ball = scene.balls.cores()[index];
        double share = D == 2 ? std::numbers::pi : 4 * std::numbers::pi / 3;
        for (int axis = 0; axis < D && !ball.pocketed; ++axis) {
            share *= ball.radius / size[axis];
            if (2 * ball.radius * (1 - deepest_touch) <= size[axis]) continue;
            throw Error(fmt::format("the balls cannot fit: {} is wider than the box along {}",
                                    describe_ball(index, scene.labels.get(index).name),
                                    "xyz"[axis]));
        }
        if (!ball.pocketed && groups_meet(ball, BallCore<D>{}) && groups_meet(ball, ball)) {
            packing += share;
        }
    }
    if (packing <= 1) return packing;
    throw Error(
        fmt::format("the balls cannot fit: they would fill {:.0f}% of the box", 100 * packing));
}

} // namespace

template <int D> Separation separate(PackedScene<D>& scene, double deeper_than) {
    if (!has_overlap(scene, deeper_than)) return {};
    const double packing = checked_packing(scene);
    std::vector<Vec<D>> given;
    given.reserve(scene.balls.size());
    for (const BallCore<D>& ball : scene.balls.cores()) given.push_back(ball.position);
    Separator<D>(scene).run();
    if (has_overlap(scene, deepest_touch)) {
        const std::string share = fmt::format(", and fill {:.0f}% of the box", 100 * packing);
        throw Error("the balls cannot fit: they jam before they are apart" +
                    (packing > 0 ? share : ""));
    }
    Separation done;
    for (std::size_t index = 0; index < given.size(); ++index) {
        BallCore<D>& ball = scene.balls.cores()[index];
        const double distance = detail::length(ball.position - given[index]);
        // It was pushed, and then all of that was taken back.
        if (distance <= settled * ball.radius) {
            ball.position = given[index];
            continue;
        }
        ball.asleep = false;
        ++done.moved;
        done.total += distance;
        if (distance <= done.farthest) continue;
        done.farthest = distance;
        done.farthest_ball = index;
    }
    return done;
}

template Separation separate(PackedScene<2>&, double);
template Separation separate(PackedScene<3>&, double);

} // namespace carom::formats
