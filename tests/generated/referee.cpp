// The laws that every trial must keep.
#include "generated/ledger.hpp"
#include "generated/trial.hpp"
#include "support/levels.hpp"

#include <map>
#include <set>
#include <sstream>

namespace carom::test {
namespace {

/// Radii.
constexpr double deepest_in_surface = 0.15;
constexpr double deepest_in_ball = 0.3;
constexpr double deepest_at_rest = 0.005;
/// Of its length.
constexpr double most_stretch = 0.02;
/// The same, until something that can't be stopped has given way.
constexpr double most_torn = 0.5;

struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <int D> World<D> world_of(const Trial<D>& trial) {
    World<D> world = Running<D>(trial).world;
    for (const JointDef<D>& joint : trial.joints) world.add_joint(joint);
    return world;
}

template <int D> bool travels(const ObstacleDef<D>& obstacle) {
    return obstacle.velocity != Vec<D>{} || obstacle.angular_velocity != Vec3{} ||
           obstacle.oscillation;
}

template <int D> class Referee {
public:
    explicit Referee(const Trial<D>& trial)
        : trial_(&trial), world_(world_of(trial)), twin_(world_), ledger_(world_) {
        excuse_overlaps(put_down_);
    }

    void play() {
        const Trial<D>& trial = *trial_;
        auto edit = trial.edits.begin();
        while (world_.time() < trial.duration && work_ < trial.most_work) {
            double next = std::min(world_.time() + 0.05 + world_.time() / 50, trial.duration);
            if (edit != trial.edits.end()) next = std::min(next, edit->time);
            const Vec<D> gravity = world_.gravity();
            for (const GravityChange<D>& change : trial.world.timeline) {
                if (change.time > world_.time()) next = std::min(next, change.time);
            }
            if (!advance_to(next, gravity)) return;
            check_same_bits();
            check_sleep();
            if (edit == trial.edits.end() || edit->time != next) continue;
            apply(*edit, world_);
            apply(*edit, twin_);
            ledger_.reopen(world_);
            excuse_overlaps(edit->kind == EditKind::add_ball ? put_down_ : covered_);
            ++edit;
        }
    }

private:
    /// A ball's index, and the kind and index of what it meets.
    using Pair = std::tuple<std::uint32_t, Kind, std::uint32_t>;

    static Pair pair_of(BallId ball, const Thing& thing) {
        const auto wall = static_cast<std::uint32_t>(thing.wall);
        return {ball.index, thing.kind, wall + thing.ball.index + thing.obstacle.index};
    }

    [[noreturn]] void fail(const std::string& fault) const {
        throw Fault(fault + ", at time " + std::to_string(world_.time()));
    }

    [[nodiscard]] std::string last_events() const {
        std::ostringstream text;
        const std::span<const Event<D>> events = world_.events();
        for (const Event<D>& event : events.last(std::min<std::size_t>(events.size(), 6))) {
            const auto [ball, kind, other] = pair_of(event.ball, event.other);
            constexpr std::array kinds{"nothing ", "ball ", "wall ", "obstacle "};
            text << "; ball " << ball << " meets " << kinds.at(static_cast<std::size_t>(kind))
                 << other << " at " << event.closing_speed;
        }
        return text.str();
    }

    /// Returns false if the trial's work ran out first.
    bool advance_to(double time, Vec<D> gravity) {
        constexpr std::uint64_t slice = 1000;
        constexpr std::uint64_t most_at_one_instant = 500'000;
        std::uint64_t stalled = 0;
        for (bool reached = false; !reached;) {
            const double before = world_.time();
            const std::size_t awake = world_.ball_count() - world_.asleep_count();
            reached = world_.advance_to(time, {.record = EventType::all, .max_work = slice}).stop ==
                      Stop::reached;
            work_ += reached ? world_.events().size() + 8 * awake : slice;
            for (const Event<D>& event : world_.events()) {
                if (event.type == EventType::jam) jammed_.insert(pair_of(event.ball, event.other));
                if (event.type != EventType::pour) continue;
                std::erase_if(sides_, [&](const auto& side) {
                    return std::get<0>(side.first) == event.ball.index;
                });
            }
            if (const auto fault = ledger_.balance(world_); fault && world_.gravity() == gravity)
                fail(*fault);
            if (world_.gravity() != gravity) ledger_.reopen(world_);
            check_places();
            check_joints();
            check_wells();
            stalled = world_.time() - before < 1e-9 && !reached ? stalled + slice : 0;
            if (stalled > most_at_one_instant)
                fail("no progress: time stands still" + last_events());
            if (!reached && stalled == 0 && work_ > trial_->most_work) return false;
        }
        return true;
    }

    /// The twin takes other frames, stops at hits, and goes through a snapshot now and then.
    void check_same_bits() {
        const double time = world_.time();
        twin_.advance_to(twin_.time() + (time - twin_.time()) * 0.37, {.stop_at = EventType::hit});
        if (++frames_ % 8 == 1) twin_ = World<D>::load(twin_.save());
        twin_.advance_to(time);
        if (twin_.hash() != world_.hash()) fail("other bits: a twin with other frames differs");
    }

    /// Calls `visit` with each thing that reaches deeper than `depth` radii into the ball.
    void for_each_deep(BallId id, const BallDef<D>& ball, double depth, const auto& visit) const {
        for (const Thing& thing :
             world_.overlapping(ball.position, ball.radius * (1 - depth),
                                {.mask = ball.mask & ball.group, .ignore = id})) {
            if (thing.kind == Kind::obstacle && world_.obstacle(thing.obstacle).one_way) continue;
            if (thing.kind == Kind::ball &&
                welded_.contains(std::minmax(id.index, thing.ball.index)))
                continue;
            if (thing.kind != Kind::ball || world_.ball(thing.ball).radius >= ball.radius)
                visit(thing);
        }
    }

    void excuse_overlaps(std::set<Pair>& excused) {
        note_welds();
        sides_.clear();
        for (const BallId id : world_.balls()) {
            for_each_deep(id, world_.ball(id), deepest_at_rest, [&](const Thing& thing) {
                excused.insert(pair_of(id, thing));
                if (&excused == &put_down_) crowded_ = true;
            });
        }
    }

    void check_places() {
        const bool wraps =
            trial_->world.box && trial_->world.box->periodic != decltype(Box<D>::periodic){};
        for (const BallId id : world_.balls()) {
            const BallDef<D> ball = world_.ball(id);
            if (ball.pocketed) continue;
            const std::string name = "ball " + std::to_string(id.index);
            const auto check = [&](double depth, bool of_balls, const char* law) {
                for_each_deep(id, ball, depth, [&](const Thing& thing) {
                    const Pair pair = pair_of(id, thing);
                    if (of_balls != (thing.kind == Kind::ball) || (of_balls && crowded_) ||
                        jammed_.contains(pair) || put_down_.contains(pair) ||
                        (covered_.contains(pair) && !ball.asleep))
                        return;
                    fail(law + (": " + name) + " in number " + std::to_string(std::get<2>(pair)));
                });
            };
            check(deepest_in_surface, false, "deep in a surface");
            check(deepest_in_ball, true, "deep in a ball");
            if (ball.asleep) check(deepest_at_rest, false, "asleep in a surface");
            if (ball.asleep) check(deepest_at_rest, true, "asleep in a ball");

            for (const ObstacleId other : world_.obstacles()) {
                const ObstacleDef<D> chain = world_.obstacle(other);
                if (D == 3 || wraps || !chain.closed || chain.sensor || chain.one_way ||
                    ball.mask == 2)
                    continue;
                const Pair pair{id.index, Kind::obstacle, other.index};
                const bool inside =
                    winds_round(chain.points, ball.position - world_.displacement(other));
                const bool excused =
                    jammed_.contains(pair) || covered_.contains(pair) || put_down_.contains(pair);
                if (sides_.try_emplace(pair, inside).first->second != inside && !excused)
                    fail("through a surface: " + name + " and obstacle " +
                         std::to_string(other.index));
            }
        }
    }

    /// Only what can't be stopped may stretch a rope or a rod.
    /// The pairs that count as in their wells are no fewer than those well within the edge, and no
    /// more than those near it.
    void check_wells() {
        const WorldDef<D>& given = trial_->world;
        if (!given.well || crowded_ || !jammed_.empty() || !welded_.empty() ||
            (given.box && given.box->periodic != decltype(Box<D>::periodic){}))
            return;
        std::vector<BallDef<D>> balls;
        int within = 0;
        int near = 0;
        for (const BallId id : world_.balls()) {
            const BallDef<D> ball = world_.ball(id);
            if (ball.pocketed) continue;
            for (const BallDef<D>& other : balls) {
                if ((ball.mask & other.group) == 0 || (ball.group & other.mask) == 0) continue;
                const double beyond = norm(ball.position - other.position) -
                                      given.well->range * (ball.radius + other.radius);
                const double slack = deepest_in_ball * std::min(ball.radius, other.radius);
                within += static_cast<int>(beyond < -slack);
                near += static_cast<int>(beyond < slack);
            }
            balls.push_back(ball);
        }
        const double counted = std::round(world_.well_energy() / -given.well->depth);
        if (counted < within || counted > near) fail("beyond the edge of a well");
    }

    void check_joints() {
        const WorldDef<D> definition = world_.definition();
        for (const ObstacleDef<D>& obstacle : definition.obstacles) {
            torn_ = torn_ || (travels(obstacle) && !obstacle.hinge && !obstacle.slider &&
                              !obstacle.sensor && !obstacle.zone);
        }
        for (const BallId id : world_.balls()) torn_ = torn_ || world_.ball(id).growth != 0;
        for (const JointId id : world_.joints()) {
            const JointDef<D> joint = world_.joint(id);
            if (joint.type == JointType::spring || world_.ball(joint.a).pocketed ||
                (!joint.anchor && world_.ball(joint.b).pocketed))
                continue;
            Vec<D> apart = (joint.anchor ? *joint.anchor : world_.position(joint.b)) -
                           world_.position(joint.a);
            for (int axis = 0; definition.box && axis < D; ++axis) {
                if (definition.box->periodic[axis])
                    apart[axis] = std::remainder(apart[axis], definition.box->max[axis] -
                                                                  definition.box->min[axis]);
            }
            const double stretch = norm(apart) / *joint.length - 1;
            if ((joint.type == JointType::rod ? std::abs(stretch) : stretch) >
                    (torn_ ? most_torn : most_stretch) &&
                covered_.empty() && put_down_.empty())
                fail("stretched: joint " + std::to_string(id.index) + " by " +
                     std::to_string(stretch));
        }
    }

    /// The balls of a rod may overlap, as those of a rope may that is no longer than their radii.
    void note_welds() {
        for (const JointId id : world_.joints()) {
            const JointDef<D> joint = world_.joint(id);
            if (joint.anchor || joint.type == JointType::spring) continue;
            const BallDef<D> a = world_.ball(joint.a);
            const BallDef<D> b = world_.ball(joint.b);
            if (joint.type == JointType::rod ||
                *joint.length <
                    1.01 * (a.final_radius.value_or(a.radius) + b.final_radius.value_or(b.radius)))
                welded_.insert(std::minmax(joint.a.index, joint.b.index));
        }
    }

    /// Balls that all sleep must stay where they are when they are woken.
    void check_sleep() {
        const bool slept = std::exchange(asleep_, world_.asleep_count() == world_.ball_count());
        WorldDef<D> definition = world_.definition();
        if (!asleep_ || slept ||
            World<D>(world_).advance(0, {.until_rest = true}).stop != Stop::rest ||
            !definition.timeline.empty() || crowded_ ||
            std::any_of(definition.obstacles.begin(), definition.obstacles.end(), travels<D>))
            return;
        World<D> woken = world_;
        woken.set_rest({.sleep = false});
        woken.advance(0.5, {.max_work = 5000});
        for (const BallId id : world_.balls()) {
            if (norm(woken.position(id) - world_.position(id)) > 0.05 * world_.ball(id).radius)
                fail("false sleep: ball " + std::to_string(id.index) + " moves when it is woken");
        }
    }

    const Trial<D>* trial_;
    World<D> world_;
    World<D> twin_;
    Ledger<D> ledger_;
    std::set<Pair> jammed_;
    std::set<Pair> put_down_; ///< Balls that were added where there may be no room.
    std::set<Pair> covered_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> welded_;
    std::map<Pair, bool> sides_;
    std::uint64_t work_ = 0;
    int frames_ = 0;
    bool crowded_ = false;
    bool asleep_ = false;
    bool torn_ = false;
};

} // namespace

template <int D> std::optional<std::string> find_fault(const Trial<D>& trial) {
    try {
        Referee<D>(trial).play();
    } catch (const Fault& fault) {
        return fault.what();
    } catch (const std::exception& error) {
        return std::string("an error: ") + error.what();
    }
    return std::nullopt;
}

template std::optional<std::string> find_fault(const Trial<2>&);
template std::optional<std::string> find_fault(const Trial<3>&);

} // namespace carom::test
