#pragma once

#include "draw/look.hpp"
#include "draw/state.hpp"
#include "draw/tally.hpp"
#include "formats/save_scene.hpp"

#include <iosfwd>
#include <string>
#include <variant>

namespace carom::draw {

/// A scene in motion, of either dimension, with what it takes to show it. A copy goes on with the
/// same bits. An edit that the world refuses throws `Error` and changes nothing.
class Stage {
public:
    explicit Stage(formats::AnyScene scene);

    AdvanceResult advance_to(double time, const AdvanceOptions& options = {});

    /// All that a picture with this look shows. Reuses the memory of `state`.
    void capture(State& state, const Look& look = {}) const;
    [[nodiscard]] State state(const Look& look = {}) const;
    [[nodiscard]] bool contains(BallId id) const;
    [[nodiscard]] Ball ball(BallId id) const;
    [[nodiscard]] std::string name_of(BallId id) const;
    /// The last collision that the last advance recorded.
    [[nodiscard]] std::optional<Event<3>> last_collision() const;

    /// Where a new ball would be at `count` even times, if the others stood still. They end early
    /// where the preview does.
    [[nodiscard]] std::vector<Vec3> aim(const Ball& ball, PreviewOptions limits, int count) const;

    [[nodiscard]] double time() const;
    [[nodiscard]] double energy() const;
    [[nodiscard]] std::size_t ball_count() const;
    [[nodiscard]] CollisionCounts collision_counts() const;
    [[nodiscard]] Turnover turnover() const;
    [[nodiscard]] const std::string& description() const { return description_; }
    [[nodiscard]] double duration() const { return duration_; }
    /// As the scene began.
    [[nodiscard]] const Scales& scales() const { return scales_; }

    /// It is kept once the scene has a bumper, a sensor, a hinge or a pocket.
    [[nodiscard]] const Tally& tally() const { return tally_; }
    [[nodiscard]] Tally& tally() { return tally_; }
    /// For the games. They throw for a scene of the other dimension.
    [[nodiscard]] const World2& world_2d() const { return std::get<0>(scene_).world(); }
    [[nodiscard]] World2& world_2d() { return std::get<0>(scene_).world(); }
    [[nodiscard]] const World3& world_3d() const { return std::get<1>(scene_).world(); }
    [[nodiscard]] World3& world_3d() { return std::get<1>(scene_).world(); }

    /// These two take the position, velocity, spin, radius and mass of `ball`.
    BallId add_ball(const Ball& ball);
    void set_ball(const Ball& ball);
    /// Steers one ball at a time, as a hand does.
    void hold(BallId id, const Steering<3>& pull);
    void let_go();
    [[nodiscard]] BallId held() const { return held_; }
    void set_color(BallId id, Rgba color);
    void remove_ball(BallId id);
    void add_obstacle(const ObstacleDef3& shape);
    /// With its pivot, at once.
    void shift_obstacle(ObstacleId id, Vec3 shift);
    void remove_obstacle(ObstacleId id);
    void set_gravity(Vec3 gravity);
    void set_restitution(double restitution);
    void set_friction(double friction);

    /// Writes a scene that goes on from the present. Returns what the format could not hold.
    formats::Warnings write(std::ostream& out, formats::Format format) const;

private:
    using AnyLiveScene = std::variant<formats::LiveScene<2>, formats::LiveScene<3>>;

    template <int D> AnyLiveScene load(formats::Scene<D>& scene);
    template <int D>
    [[nodiscard]] Ball ball_in(const formats::LiveScene<D>& scene, BallId id) const;
    decltype(auto) with_world(auto&& action);
    decltype(auto) with_world(auto&& action) const;
    [[nodiscard]] std::shared_ptr<const Facets> facets_for(const Obstacle& obstacle) const;
    void add_pocketed(const Ball& ball, State& state) const;

    std::string description_;
    double duration_ = 0;
    Scales scales_;
    Tally tally_;
    BallId held_{};
    bool tallies_ = false;
    bool has_cloth_ = false;
    bool shows_spin_ = false;
    /// By `ObstacleId::index`. They are made when first captured, and copies share them.
    mutable std::vector<std::shared_ptr<const Facets>> facets_;
    AnyLiveScene scene_; ///< Last, because loading it fills in the others.
};

} // namespace carom::draw
