// An elastic gas in Chipmunk, with its default tree or with its spatial hash.
#include "contender.hpp"

#include <chipmunk/chipmunk.h>

#include <array>

namespace carom::bench {
namespace {

class Chipmunk final : public Contender {
public:
    Chipmunk(const GameScene& scene, bool hashed) : space_(cpSpaceNew()) {
        constexpr double wall_thickness = 1;
        const Vec2 low = scene.world.box->min - Vec2{wall_thickness, wall_thickness};
        const Vec2 high = scene.world.box->max + Vec2{wall_thickness, wall_thickness};
        const std::array corners{cpv(low.x, low.y), cpv(high.x, low.y), cpv(high.x, high.y),
                                 cpv(low.x, high.y)};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            attach(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), corners[i],
                                     corners[(i + 1) % corners.size()], wall_thickness));
        }
        for (const BallDef2& ball : scene.balls) {
            cpBody* body = cpSpaceAddBody(space_, cpBodyNew(ball.mass, INFINITY));
            cpBodySetPosition(body, cpv(ball.position.x, ball.position.y));
            cpBodySetVelocity(body, cpv(ball.velocity.x, ball.velocity.y));
            attach(cpCircleShapeNew(body, ball.radius, cpvzero));
            bodies_.push_back(body);
        }
        constexpr double cell_size = 1.5;
        if (hashed) cpSpaceUseSpatialHash(space_, cell_size, 10 * static_cast<int>(bodies_.size()));
    }
    Chipmunk(const Chipmunk&) = delete;
    Chipmunk& operator=(const Chipmunk&) = delete;
    ~Chipmunk() override {
        cpSpaceFree(space_);
        for (cpShape* shape : shapes_) cpShapeFree(shape);
        for (cpBody* body : bodies_) cpBodyFree(body);
    }

    void frame(double duration, std::span<Vec2> positions) override {
        cpSpaceStep(space_, duration);
        read(cpBodyGetPosition, positions);
    }
    void velocities(std::span<Vec2> out) override { read(cpBodyGetVelocity, out); }

private:
    void attach(cpShape* shape) {
        cpShapeSetElasticity(shape, 1);
        shapes_.push_back(cpSpaceAddShape(space_, shape));
    }
    void read(cpVect (*getter)(const cpBody*), std::span<Vec2> out) const {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const cpVect value = getter(bodies_[i]);
            out[i] = {value.x, value.y};
        }
    }

    cpSpace* space_;
    std::vector<cpBody*> bodies_;
    std::vector<cpShape*> shapes_;
};

} // namespace

std::unique_ptr<Contender> in_chipmunk(const GameScene& scene) {
    return std::make_unique<Chipmunk>(scene, false);
}

std::unique_ptr<Contender> in_chipmunk_hashed(const GameScene& scene) {
    return std::make_unique<Chipmunk>(scene, true);
}

} // namespace carom::bench
