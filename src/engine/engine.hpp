#pragma once

#include "collision/collider.hpp"
#include "collision/gas_runner.hpp"
#include "engine/events.hpp"
#include "engine/lap_limit.hpp"
#include "engine/obstacles.hpp"
#include "engine/sources.hpp"
#include "islands/ticker.hpp"

#include <carom/world.hpp>

namespace carom::detail {

template <int D> class Reach;

/// The loop that handles collisions, ticks and changes of gravity and obstacles in time order, and
/// the edits between them. It trusts its arguments: `World` sees to them.
template <int D> class Engine {
public:
    explicit Engine(const WorldDef<D>& definition, Tuning tuning = {});

    AdvanceResult advance_to(double time, const AdvanceOptions& options = {});
    /// For a world that lasts one frame, with the balls that the last such world left.
    AdvanceResult play_frame(double duration);
    /// Before each step of a trace that is to end at the given time: how far that step may go, or
    /// nothing to end the trace.
    using Guide = std::function<std::optional<double>(double)>;
    /// Moves this engine on, so it is for a copy.
    std::vector<Leg<D>> trace(Index ball, const PreviewOptions& options, const Guide& guide = {});
    /// The same legs with no copy of the other balls, if they surely have no part in them.
    [[nodiscard]] std::optional<std::vector<Leg<D>>>
    trace_alone(Index ball, const PreviewOptions& options) const;

    Index add_ball(const BallDef<D>& ball);
    void set_ball(Index ball, const BallDef<D>& definition);
    void set_velocity(Index ball, Vec<D> velocity);
    void set_velocities(Index ball, Vec<D> velocity, Vec3 spin);
    void set_drive(Index ball, const Drive<D>& drive);
    void steer(Index ball, const std::optional<Steering<D>>& steering);
    /// It must have its length. Unless it `disturbs`, balls that sleep go on sleeping.
    Index add_joint(const JointDef<D>& joint, bool disturbs = true);
    void set_joint(Index joint, const JointDef<D>& definition);
    void remove_joint(Index joint);
    void set_motor(Index obstacle, double speed, double strength);
    void set_wind(Vec<D> wind);
    void set_attractors(const std::vector<Attractor<D>>& attractors);
    void set_sources(const std::vector<Source<D>>& sources);
    void set_thermostat(const std::optional<Thermostat>& thermostat);
    void remove_ball(Index ball);
    void set_user(Index ball, std::uint64_t user);
    Index add_obstacle(const ObstacleDef<D>& obstacle);
    void set_obstacle(Index obstacle, const ObstacleDef<D>& definition);
    void set_motion(Index obstacle, const Motion<D>& motion);
    void remove_obstacle(Index obstacle);
    void set_obstacle_user(Index obstacle, std::uint64_t user) {
        obstacles_.set_user(obstacle, user);
    }
    void set_gravity(Vec<D> gravity);
    void set_materials(double restitution, double friction);
    void set_rest(const RestDef& rest);

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] const WorldState<D>& state() const { return state_; }
    /// For queries, which may build the index.
    [[nodiscard]] WorldState<D>& state() { return state_; }
    [[nodiscard]] const Journal<D>& journal() const { return state_.journal; }
    [[nodiscard]] const std::optional<Box<D>>& box() const { return box_; }
    [[nodiscard]] WorldRules<D> rules() const {
        return {box_, state_.cloth.has_value(), state_.motions.wells.given()};
    }
    /// Slots, some of which may be free.
    [[nodiscard]] Index size() const { return state_.motions.size(); }
    [[nodiscard]] std::size_t ball_count() const { return size() - free_balls_.size(); }
    [[nodiscard]] const Obstacles<D>& obstacles() const { return obstacles_; }

    [[nodiscard]] Vec<D> position(Index ball) const {
        return state_.motions.space.shown(state_.motions.position(ball, state_.clock.now));
    }
    [[nodiscard]] Vec<D> unwrapped_position(Index ball) const {
        const Vec<D> own = state_.motions.position(ball, state_.clock.now);
        return ball < windings_.size() ? own + windings_[ball] : own;
    }
    [[nodiscard]] Index source(Index ball) const {
        return ball < poured_by_.size() ? poured_by_[ball] : no_index;
    }
    [[nodiscard]] Vec<D> velocity(Index ball) const { return state_.velocity(ball); }
    [[nodiscard]] std::uint64_t user(Index ball) const {
        return ball < users_.size() ? users_[ball] : 0;
    }
    [[nodiscard]] BallDef<D> ball(Index ball) const;
    [[nodiscard]] ObstacleDef<D> obstacle(Index obstacle) const {
        return obstacles_.now(state_, obstacle);
    }
    [[nodiscard]] double tension(Index joint) const;
    [[nodiscard]] std::optional<Steering<D>> steering(Index ball) const;
    /// Without the obstacles.
    [[nodiscard]] WorldDef<D> settings() const;
    [[nodiscard]] WorldDef<D> definition() const;
    [[nodiscard]] double energy() const;
    [[nodiscard]] std::uint64_t hash() const;

    [[nodiscard]] CollisionCounts counts() const { return journal().counts; }
    [[nodiscard]] CollisionSums sums() const;
    [[nodiscard]] std::vector<ContactForce<D>> contact_forces() const;
    [[nodiscard]] Vec<D> force_on(Index obstacle) const;
    [[nodiscard]] Vec<D> impulse_on(Index obstacle) const;
    /// It needs a box.
    [[nodiscard]] std::array<double, 9> stress() const;
    [[nodiscard]] const std::vector<Event<D>>& events() const { return events_; }
    [[nodiscard]] WindowCounts windows() const { return gas_runner_.windows(); }

    /// For the durable part of a snapshot. The last free slot is the next to be used.
    [[nodiscard]] const std::vector<Index>& free_balls() const { return free_balls_; }
    [[nodiscard]] Vec<D> wound_mass() const { return wound_mass_; }
    void set_wound_mass(Vec<D> wound) { wound_mass_ = wound; }
    /// What lies between its path and its unwrapped position.
    void set_winding(Index ball, Vec<D> winding);
    void set_source(Index ball, Index source);
    void note_unweighed() { contacts_.note_unweighed(); }
    void set_rotation(Index obstacle, const Turned& turned) {
        obstacles_.set_rotation(obstacle, turned);
    }
    void adopt(std::span<const std::pair<Index, Index>> pairs) { contacts_.adopt(state_, pairs); }

    /// All but `settings()`, from which the engine that reads must have been made, and the meshes.
    template <class Io> void persist(Io& io, const MeshSource<D>& meshes = {});

private:
    void begin_advance(EventType wanted);
    bool step(double goal, std::uint64_t most);
    /// Handles the earliest event that is due by `goal`, or returns false with the clock there. In
    /// a gas it may handle up to `most` collisions at once.
    bool take_next(double goal, std::uint64_t most);
    bool run_gas(double limit, std::uint64_t most);
    void handle(due::Collision collision);
    void handle(due::ImpactRound round);
    void handle(due::LegEnd end);
    void handle(due::ZoneCrossing crossing);
    void handle(due::ObstacleUpdate update);
    void handle(due::Tick tick);
    void handle(due::PassageReview review);
    void handle(due::GravityChange change);
    void handle(due::MountStep step);
    void handle(due::Taut taut);
    void handle(due::Jolt jolt);
    void handle(due::Pour pour);
    void handle(due::Draw draw);
    void plan_draw();
    /// For a ball at a sliding face.
    void bring_round(Index ball);
    /// Moves a path to the image of its position that is `inside`.
    void wind_back(Index ball, Vec<D> inside);
    /// Finds the wells that a ball is in when it is put down.
    void enter_wells(Index ball);
    void drop_into_pocket(Index ball, Index pocket);
    void cross_zone(Index ball, Index zone);
    /// Takes a ball to the other side of a zone's edge, and does nothing else.
    void change_side(Index ball, Index zone);
    /// Finds the zones that a ball is in when it is put down.
    void enter_zones(Index ball);
    /// Carries out an edit of an obstacle that may be or become a zone. It returns the slot.
    Index edit_zone(Index obstacle, const std::function<Index()>& edit);
    /// These two carry out a change of the forces, on one ball or on all. `pull_before` is the
    /// ball's `steady_pull`, if a part of the change has been made already.
    void change_forces(Index ball, const std::function<void()>& change,
                       std::optional<Vec<D>> pull_before = {});
    void change_all_forces(const std::function<void()>& change);

    [[nodiscard]] bool has_mechanisms() const {
        return state_.motions.joints.slots() > 0 || !state_.mounts.empty();
    }
    /// Brings the obstacles and the deadlines into line with what has changed.
    void follow_mounts();
    void follow_ropes();
    void tie(Index joint, const JointDef<D>& definition, bool disturbs);
    void untie(Index joint);
    /// Before an edit of a ball that has joints.
    void jolt_joints(Index ball);
    void after_solve(std::size_t balls);
    /// Returns false unless it has put the ball beside a solid that stands still.
    bool evict(const Crush& crush);
    bool is_at_rest();

    /// Whether only its path and the obstacles decide what it does next.
    [[nodiscard]] bool is_on_its_own(Index ball) const;
    [[nodiscard]] bool are_others_inert(Index ball) const;
    /// Nothing if it has no bound, or if their work may end the epoch.
    [[nodiscard]] std::optional<Reach<D>> reach_of_others(Index ball) const;
    /// This world with that ball as its only one.
    [[nodiscard]] Engine with_only(Index ball) const;

    /// The last local time that reads as `time`.
    double deadline_of(double time);
    void start_epoch();
    void start_epoch_if_due();
    /// At each tick.
    void put_off_epoch(double tick);

    template <class Io> void check_loaded(Io& io) const;
    template <class Io> void restore_mechanisms(Io& io);

    void begin_edit();
    void keep_clock_fine(Vec<D> velocity, double radius);
    [[nodiscard]] bool has_ball_too_many_laps_away() const;
    void wake_all();
    void place(Index ball, const BallDef<D>& definition);
    void take_out(Index ball);
    /// Both, for a ball that keeps its laps.
    void move_ball(Index ball, const BallDef<D>& definition);
    [[nodiscard]] bool keeps_place(Index ball, const BallDef<D>& definition) const;
    /// These two enclose a change of the motion of a ball that keeps its contacts.
    void interrupt(Index ball, Vec<D> velocity);
    void resume(Index ball);
    void renew_paths();
    [[nodiscard]] bool keeps_curve(Index ball) const;

    std::optional<Box<D>> box_;
    std::vector<GravityChange<D>> timeline_; ///< What is still to come, the latest first.
    bool plain_settings_ = false;
    std::vector<Index> free_balls_;
    std::vector<Index> new_balls_; ///< Put down since the last advance, perhaps on top of others.
    std::vector<std::uint64_t> users_; ///< As far as the last ball that has one, like the next two.
    std::vector<Vec<D>> windings_;
    std::vector<Index> poured_by_;

    double time_;
    WorldState<D> state_;
    Contacts<D> contacts_;
    Collider<D> collider_;
    GasRunner<D> gas_runner_;
    Ticker<D> ticker_;
    Obstacles<D> obstacles_;
    Sources<D> sources_;
    std::optional<Thermostat> thermostat_;
    double next_draw_ = never;
    Deadlines mount_steps_;
    Deadlines taut_times_;
    std::vector<Index> jolted_; ///< Balls whose joints have yet to act on an edit.
    /// The sum of weight over gravity times the shifts that wrapped balls back into the box. It
    /// keeps the potential energy continuous under gravity along a periodic axis.
    Vec<D> wound_mass_;
    std::uint64_t epoch_work_ = 0;
    double least_epoch_ = 0; ///< No work ends this epoch before that local time.
    Index last_seen_moving_ = 0;

    std::uint64_t work_ = 0; ///< Of the present advance, beside its collisions.
    LapLimit<D> lap_limit_;
    struct Deadline {
        double time = never;
        double origin = 0;
        double local = never;
    } deadline_;

    std::vector<Event<D>> events_;
};

extern template class Engine<2>;
extern template class Engine<3>;

} // namespace carom::detail
