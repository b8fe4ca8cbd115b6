// A scene in Chipmunk, with its default tree or with its spatial hash.
#include "contender.hpp"

#include <chipmunk/chipmunk.h>

#include <array>
#include <cmath>

namespace carom::bench {
namespace {

cpVect to_chipmunk(Vec2 vector) { return cpv(vector.x, vector.y); }

class Chipmunk final : public Contender<2> {
public:
    Chipmunk(const Scene<2>& scene, bool hashed)
        : space_(cpSpaceNew()), elasticity_(std::sqrt(scene.world.restitution)),
          friction_(std::sqrt(scene.world.friction)) {
        cpSpaceSetGravity(space_, to_chipmunk(scene.world.gravity));
        constexpr double wall_thickness = 1;
        const Vec2 low = scene.world.box->min - Vec2{wall_thickness, wall_thickness};
        const Vec2 high = scene.world.box->max + Vec2{wall_thickness, wall_thickness};
        const std::array corners{cpv(low.x, low.y), cpv(high.x, low.y), cpv(high.x, high.y),
                                 cpv(low.x, high.y)};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            attach(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), corners[i],
                                     corners[(i + 1) % corners.size()], wall_thickness));
        }
        for (const ObstacleDef2& obstacle : scene.world.obstacles) add_obstacle(obstacle);
        for (const BallDef2& ball : scene.balls) {
            const double moment = ball.inertia * ball.mass * ball.radius * ball.radius;
            cpBody* body = cpSpaceAddBody(space_, cpBodyNew(ball.mass, moment));
            cpBodySetPosition(body, to_chipmunk(ball.position));
            cpBodySetVelocity(body, to_chipmunk(ball.velocity));
            attach(cpCircleShapeNew(body, ball.radius, cpvzero));
            bodies_.push_back(body);
        }
        constexpr double cell_size = 1.5;
        if (hashed) cpSpaceUseSpatialHash(space_, cell_size, 10 * static_cast<int>(bodies_.size()));
    }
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
    void launch(std::size_t ball, Vec2 position, Vec2 velocity) override {
        cpBodySetPosition(bodies_[ball], to_chipmunk(position));
        cpBodySetVelocity(bodies_[ball], to_chipmunk(velocity));
    }

private:
    /// A peg, or an open chain.
    void add_obstacle(const ObstacleDef2& obstacle) {
        cpBody* fixed = cpSpaceGetStaticBody(space_);
        if (obstacle.type == ObstacleType::peg)
            attach(cpCircleShapeNew(fixed, obstacle.radius, to_chipmunk(obstacle.position)));
        for (std::size_t i = 1; i < obstacle.points.size(); ++i) {
            attach(cpSegmentShapeNew(fixed, to_chipmunk(obstacle.points[i - 1]),
                                     to_chipmunk(obstacle.points[i]), obstacle.radius));
        }
    }
    void attach(cpShape* shape) {
        cpShapeSetElasticity(shape, elasticity_);
        cpShapeSetFriction(shape, friction_);
        shapes_.push_back(cpSpaceAddShape(space_, shape));
    }
    void read(cpVect (*getter)(const cpBody*), std::span<Vec2> out) const {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const cpVect value = getter(bodies_[i]);
            out[i] = {value.x, value.y};
        }
    }

    cpSpace* space_;
    /// Square roots, since Chipmunk multiplies the values of the two shapes.
    double elasticity_;
    double friction_;
    std::vector<cpBody*> bodies_;
    std::vector<cpShape*> shapes_;
};

} // namespace

std::unique_ptr<Contender<2>> in_chipmunk(const Scene<2>& scene) {
    return std::make_unique<Chipmunk>(scene, false);
}

std::unique_ptr<Contender<2>> in_chipmunk_hashed(const Scene<2>& scene) {
    return std::make_unique<Chipmunk>(scene, true);
}

} // namespace carom::bench
