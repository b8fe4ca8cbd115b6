#include "scene/scene.hpp"

#include "text/text.hpp"

#include <algorithm>
#include <utility>

namespace carom::formats {
namespace {

template <class Balls, int D, class Old>
Scene<D, Balls> with_balls(Scene<D, Old>& scene, Balls balls) {
    scene.balls = Old();
    return {std::move(static_cast<SceneSettings<D>&>(scene)),
            std::move(balls),
            std::move(scene.labels),
            std::move(scene.resumed),
            std::move(scene.foreign_attachment),
            std::move(scene.checkpoint)};
}

} // namespace

void Labels::set(std::size_t ball, Label label) {
    if (label.color && ball >= colors_.size()) colors_.resize(ball + 1);
    if (!label.name.empty() && ball >= names_.size()) names_.resize(ball + 1);
    if (ball < colors_.size()) colors_[ball] = label.color;
    if (ball < names_.size()) names_[ball] = std::move(label.name);
}

Label Labels::get(std::size_t ball) const {
    Label label;
    if (ball < colors_.size()) label.color = colors_[ball];
    if (ball < names_.size()) label.name = names_[ball];
    return label;
}

std::string describe_ball(std::size_t ball, std::string_view name) {
    std::string text = "ball " + std::to_string(ball);
    if (!name.empty()) text += " (" + in_quotes(name) + ")";
    return text;
}

template <int D> PackedScene<D> packed(Scene<D> scene) {
    return with_balls(scene, PackedBalls<D>(scene.balls));
}

template <int D> Scene<D> unpacked(PackedScene<D> scene) {
    return with_balls(scene, scene.balls.unpacked());
}

AnyPackedScene packed(AnyScene scene) {
    return std::visit([](auto& own) { return AnyPackedScene(packed(std::move(own))); }, scene);
}

AnyScene unpacked(AnyPackedScene scene) {
    return std::visit([](auto& own) { return AnyScene(unpacked(std::move(own))); }, scene);
}

template <int D> std::vector<JointDef<D>> scene_joints(const World<D>& world) {
    std::vector<JointDef<D>> joints;
    for (const JointId id : world.joints()) joints.push_back(world.joint(id));
    if (joints.empty()) return joints;
    // Removed balls have left gaps among the indices.
    const std::vector<BallId> balls = world.balls();
    const auto renumber = [&](BallId& end) {
        if (end == BallId{}) return;
        const auto found = std::partition_point(
            balls.begin(), balls.end(), [&](BallId ball) { return ball.index < end.index; });
        end = ball_at(static_cast<std::uint32_t>(found - balls.begin()));
    };
    for (JointDef<D>& joint : joints) {
        renumber(joint.a);
        renumber(joint.b);
    }
    return joints;
}

template PackedScene<2> packed(Scene<2>);
template PackedScene<3> packed(Scene<3>);
template Scene<2> unpacked(PackedScene<2>);
template Scene<3> unpacked(PackedScene<3>);
template std::vector<JointDef2> scene_joints(const World2&);
template std::vector<JointDef3> scene_joints(const World3&);

} // namespace carom::formats
