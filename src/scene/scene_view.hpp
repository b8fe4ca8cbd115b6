// What the writers see of a scene, at rest or in motion, without a copy of its balls.
#pragma once

#include "scene/live_scene.hpp"
#include "scene/scene_keys.hpp"

#include <functional>
#include <set>
#include <string_view>

namespace carom::formats {

/// How the positions of a live scene are given along a periodic axis.
enum class Positions : std::uint8_t { in_box, unwrapped };

/// The scene must outlive its view.
template <int D> struct SceneView {
    template <class Balls>
    explicit SceneView(const Scene<D, Balls>& scene)
        : settings(scene), ball_count(scene.balls.size()), ball([&scene](std::size_t index) {
              return BallObject<D>{scene.balls[index], scene.labels.get(index)};
          }) {}
    /// Of a scene that goes on from the present.
    explicit SceneView(const LiveScene<D>& scene, Positions positions = Positions::in_box);

    /// The names of `for_each_field` in which some ball differs from the default.
    [[nodiscard]] std::set<std::string_view> fields_in_use() const;
    /// In open space, a box that leaves a diameter free round each ball.
    [[nodiscard]] Box<D> box_or_bounds() const;

    SceneSettings<D> settings;
    std::size_t ball_count = 0;
    std::function<BallObject<D>(std::size_t)> ball;
};

extern template struct SceneView<2>;
extern template struct SceneView<3>;

} // namespace carom::formats
