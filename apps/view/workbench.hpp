#pragma once

#include "draw/camera.hpp"
#include "draw/look.hpp"
#include "draw/trails.hpp"
#include "view/charts.hpp"
#include "view/player.hpp"

namespace carom::view {

/// One open scene, and all that belongs to watching and editing it.
class Workbench {
public:
    Workbench(draw::Stage stage, bool y_down);

    /// The present. During a seek it stays as it was, so that the picture does not flicker.
    const draw::State& state();
    /// Brings what this look shows, and the charts, up to the present.
    void observe(const draw::Look& look, bool with_charts);

    [[nodiscard]] draw::Projection view() const { return {camera, viewport}; }
    void reset_camera(bool y_down) { camera = draw::Camera(state(), y_down); }
    /// Null if there is none, or if it is gone.
    const draw::Ball* selected_ball() { return state().find(selected); }
    const draw::Obstacle* selected_obstacle();
    /// A ball or an obstacle, and never both.
    void select(BallId ball, ObstacleId obstacle = {});

    /// Changes some of the numbers of a ball, and leaves every bit of the others.
    void change_ball(BallId id, std::function<void(draw::Ball&)> change);
    void remove_ball(BallId id);
    void add_obstacle(ObstacleDef3 shape);
    void remove_obstacle(ObstacleId id);
    void remove_selected();
    /// Towards the axis nearest to a direction on the screen, with y up. Zero turns it off.
    void point_gravity(Vec2 direction);
    void set_gravity_strength(double strength);
    /// The last strength that gravity had, or one that suits the scene.
    double usual_gravity();

    Player player;
    draw::Camera camera;
    draw::Viewport viewport{{}, {1280, 720}};
    draw::Trails trails;
    EnergyChart energy;
    SpeedChart speeds;
    BallId selected{};
    double new_radius; ///< Of the balls, pegs and blocks that tools add.

private:
    draw::State state_;
    draw::Look look_; ///< The last that was observed.
    ObstacleId selected_obstacle_{};
    std::uint64_t captured_ = 0; ///< The player's revision, like the two below.
    std::uint64_t trailed_ = 0;
    std::uint64_t charted_ = 0;
    double observed_time_ = 0;
    double last_gravity_ = 0;
};

} // namespace carom::view
