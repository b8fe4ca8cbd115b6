// One 2D scene in any engine, stepped as a game would.
#pragma once

#include <carom/carom.hpp>

#include <memory>
#include <span>
#include <vector>

namespace carom::bench {

struct GameScene {
    WorldDef2 world;
    std::vector<BallDef2> balls;
};

class Contender {
public:
    virtual ~Contender() = default;
    /// Moves on by one frame and reads every position.
    virtual void frame(double duration, std::span<Vec2> positions) = 0;
    virtual void velocities(std::span<Vec2> out) = 0;
    virtual bool is_asleep() { return false; }
};

std::unique_ptr<Contender> in_carom(const GameScene& scene);
std::unique_ptr<Contender> in_box2d_2(const GameScene& scene);
std::unique_ptr<Contender> in_chipmunk(const GameScene& scene);
std::unique_ptr<Contender> in_chipmunk_hashed(const GameScene& scene);

/// The deepest overlap, over the smaller radius, of the scene's balls at `positions`.
double worst_overlap(const GameScene& scene, std::span<const Vec2> positions);

} // namespace carom::bench
