#include "contender.hpp"

#include "shapes/overlap.hpp"

namespace carom::bench {
namespace {

class Carom final : public Contender {
public:
    explicit Carom(const GameScene& scene) : world_(scene.world) {
        for (const BallDef2& ball : scene.balls) ids_.push_back(world_.add_ball(ball));
    }
    void frame(double duration, std::span<Vec2> positions) override {
        world_.advance(duration);
        world_.positions(positions);
    }
    void velocities(std::span<Vec2> out) override {
        for (std::size_t i = 0; i < ids_.size(); ++i) out[i] = world_.velocity(ids_[i]);
    }
    bool is_asleep() override { return world_.asleep_count() == world_.ball_count(); }

private:
    World2 world_;
    std::vector<BallId> ids_;
};

} // namespace

std::unique_ptr<Contender> in_carom(const GameScene& scene) {
    return std::make_unique<Carom>(scene);
}

double worst_overlap(const GameScene& scene, std::span<const Vec2> positions) {
    std::vector<detail::Sphere<2>> spheres(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        spheres[i] = {positions[i], scene.balls[i].radius};
    }
    return detail::max_overlap<2>(spheres, scene.world.box, scene.world.obstacles);
}

} // namespace carom::bench
