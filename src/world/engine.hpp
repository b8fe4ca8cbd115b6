#pragma once

#include "contact/ticker.hpp"
#include "world/collider.hpp"

#include <carom/world.hpp>

namespace carom::detail {

/// The loop that handles collisions, ticks and changes of gravity in time order, and the edits
/// between them. It trusts its arguments and knows no generations: `World` sees to both.
template <int D> class Engine {
public:
    explicit Engine(const WorldDef<D>& definition, Tuning tuning = {});

    AdvanceResult advance_to(double time, const AdvanceOptions& options = {});

    Index add_ball(const BallDef<D>& ball);
    void set_ball(Index ball, const BallDef<D>& definition);
    void remove_ball(Index ball);
    Index add_obstacle(const ObstacleDef<D>& obstacle);
    void remove_obstacle(Index obstacle);
    void set_gravity(Vec<D> gravity);
    void set_materials(double restitution, double friction);
    void set_rest(const RestDef& rest);

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] const Matter<D>& matter() const { return matter_; }
    [[nodiscard]] const std::optional<Box<D>>& box() const { return box_; }
    /// Slots, some of which may be free.
    [[nodiscard]] Index size() const { return matter_.motions.size(); }
    [[nodiscard]] std::size_t ball_count() const { return size() - free_balls_.size(); }
    [[nodiscard]] const std::vector<std::optional<ObstacleDef<D>>>& obstacles() const {
        return obstacles_;
    }

    [[nodiscard]] Vec<D> position(Index ball) const {
        return matter_.motions.space.wrapped(matter_.motions.position(ball, matter_.clock.now));
    }
    [[nodiscard]] Vec<D> velocity(Index ball) const {
        return matter_.motions.velocity(ball, matter_.clock.now);
    }
    [[nodiscard]] BallDef<D> ball(Index ball) const;
    [[nodiscard]] WorldDef<D> definition() const;
    [[nodiscard]] double energy() const;

    [[nodiscard]] CollisionCounts counts() const { return counts_; }
    [[nodiscard]] std::vector<Event<D>>& events() { return collisions_; }

private:
    void derive_rest();
    /// Returns whether it was a collision that counts.
    bool handle(const Hit& hit, bool record);
    void count(const Hit& hit, const Impact<D>& impact, bool record);
    bool is_at_rest();
    void start_epoch();
    void wake_all();
    void wake_touching(Index obstacle);
    void place(Index ball, const BallDef<D>& definition);
    void take_out(Index ball);

    std::optional<Box<D>> box_;
    std::vector<GravityChange<D>> timeline_; ///< What is still to come, the latest first.
    std::vector<std::optional<ObstacleDef<D>>> obstacles_;
    std::vector<Index> free_balls_;
    RestDef requested_rest_;
    bool rest_is_derived_ = false;
    bool rest_is_fixed_ = false;

    double time_;
    Matter<D> matter_;
    Contacts<D> contacts_;
    Collider<D> collider_;
    Ticker<D> ticker_;
    /// The sum of mass times the shifts that wrapped balls back into the box. It keeps the
    /// potential energy continuous under gravity along a periodic axis.
    Vec<D> wound_mass_;
    std::uint64_t epoch_work_ = 0;
    Index last_seen_moving_ = 0;

    CollisionCounts counts_;
    std::vector<Event<D>> collisions_;
};

extern template class Engine<2>;
extern template class Engine<3>;

} // namespace carom::detail
