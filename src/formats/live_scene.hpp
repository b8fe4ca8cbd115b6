#pragma once

#include "formats/scene.hpp"

#include <carom/world.hpp>

#include <utility>
#include <vector>

namespace carom::formats {

/// A scene in motion. The world holds the only copy of the balls.
template <int D> class LiveScene {
public:
    explicit LiveScene(Scene<D>&& scene)
        : settings_(scene), labels_(std::move(scene.labels)), world_(scene.world) {
        const std::vector<BallDef<D>> balls = std::move(scene.balls);
        ids_.reserve(balls.size());
        for (const BallDef<D>& ball : balls) ids_.push_back(world_.add_ball(ball));
    }

    [[nodiscard]] World<D>& world() { return world_; }
    [[nodiscard]] const World<D>& world() const { return world_; }
    /// In the order of the scene's balls.
    [[nodiscard]] const std::vector<BallId>& ids() const { return ids_; }
    [[nodiscard]] const Labels& labels() const { return labels_; }

    /// The settings of a scene that goes on from the present.
    [[nodiscard]] SceneSettings<D> settings_now() const {
        SceneSettings<D> settings = settings_;
        WorldDef<D>& now = settings.world;
        now.time = world_.time();
        now.gravity = world_.gravity();
        // A world that stopped part of the way through an instant may have its change ahead.
        for (const GravityChange<D>& change : now.timeline) {
            if (change.time == now.time) now.gravity = change.gravity;
        }
        std::erase_if(now.timeline, [&](const auto& change) { return change.time <= now.time; });
        return settings;
    }

private:
    SceneSettings<D> settings_;
    Labels labels_;
    World<D> world_;
    std::vector<BallId> ids_;
};

} // namespace carom::formats
