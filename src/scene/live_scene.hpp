#pragma once

#include "scene/scene.hpp"

#include <carom/world.hpp>

#include <utility>
#include <vector>

namespace carom::formats {

/// A scene in motion. The world holds the only copy of the balls, obstacles and joints, so it may
/// be edited freely.
template <int D> class LiveScene {
public:
    template <class Balls>
    explicit LiveScene(Scene<D, Balls>&& scene)
        : description_(std::move(scene.description)), duration_(scene.duration),
          foreign_attachment_(std::move(scene.foreign_attachment)),
          world_(scene.resumed ? std::move(*scene.resumed) : World<D>(scene.world)) {
        const Balls balls = std::move(scene.balls);
        if (!scene.resumed) {
            for (std::size_t ball = 0; ball < balls.size(); ++ball) world_.add_ball(balls[ball]);
            for (const JointDef<D>& joint : scene.joints) world_.add_joint(joint);
            labels_ = std::move(scene.labels);
            return;
        }
        // Removed balls have left gaps among the indices.
        std::size_t place = 0;
        for (const BallId ball : world_.balls()) labels_.set(ball.index, scene.labels.get(place++));
    }

    [[nodiscard]] World<D>& world() { return world_; }
    [[nodiscard]] const World<D>& world() const { return world_; }
    /// By `BallId::index`.
    [[nodiscard]] Labels& labels() { return labels_; }
    [[nodiscard]] const Labels& labels() const { return labels_; }

    /// A ball added straight to the world would inherit the label of a removed one.
    BallId add_ball(const BallDef<D>& ball, Label label = {}) {
        const BallId id = world_.add_ball(ball);
        labels_.set(id.index, std::move(label));
        return id;
    }

    /// The settings of a scene that goes on from the present.
    [[nodiscard]] SceneSettings<D> settings_now() const {
        return {.description = description_,
                .world = world_.definition(),
                .duration = duration_,
                .joints = scene_joints(world_)};
    }
    [[nodiscard]] double duration() const { return duration_; }
    [[nodiscard]] const std::string& foreign_attachment() const { return foreign_attachment_; }

private:
    std::string description_;
    double duration_;
    std::string foreign_attachment_;
    Labels labels_;
    World<D> world_;
};

} // namespace carom::formats
