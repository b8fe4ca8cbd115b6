// A scene in Box2D v3, at its defaults but for the scene's materials.
#include "chain.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <utility>

namespace carom::bench {
namespace {

b2Vec2 to_box2d(Vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

float lower(float a, int /*material_a*/, float b, int /*material_b*/) { return std::min(a, b); }

b2ShapeDef with_material(b2ShapeDef shape, const auto& thing) {
    if (thing.restitution) shape.material.restitution = static_cast<float>(*thing.restitution);
    if (thing.friction) shape.material.friction = static_cast<float>(*thing.friction);
    return shape;
}

class Box2d final : public Contender<2> {
public:
    Box2d(const Scene<2>& scene, int steps) : steps_(steps) {
        b2WorldDef world = b2DefaultWorldDef();
        world.gravity = to_box2d(scene.world.gravity);
        // Shorter steps only reduce the overlap if the contacts get stiffer with them.
        world.contactHertz *= static_cast<float>(steps);
        // By default, slow hits do not bounce, and an elastic gas would stop.
        if (scene.world.restitution == 1) world.restitutionThreshold = 0;
        // An obstacle's own material beats the balls', and in these scenes it is the lower.
        world.frictionCallback = lower;
        world.restitutionCallback = lower;
        world_ = b2CreateWorld(&world);
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.material.friction = static_cast<float>(scene.world.friction);
        shape.material.restitution = static_cast<float>(scene.world.restitution);
        if (scene.world.friction > 0) {
            shape.material.rollingResistance = static_cast<float>(scene.world.rolling_resistance);
        }
        if (const auto& box = scene.world.box) add_walls(*box, with_material(shape, *box));
        for (const ObstacleDef2& obstacle : scene.world.obstacles)
            add_obstacle(obstacle, with_material(shape, obstacle));
        for (const BallDef2& ball : scene.balls) add_ball(ball, shape);
    }
    ~Box2d() override { b2DestroyWorld(world_); }

    void frame(double duration, std::span<Vec2> positions) override {
        constexpr int substeps = 4;
        for (int step = 0; step < steps_; ++step) {
            b2World_Step(world_, static_cast<float>(duration / steps_), substeps);
        }
        read(b2Body_GetPosition, positions);
    }
    void velocities(std::span<Vec2> out) override { read(b2Body_GetLinearVelocity, out); }
    void launch(std::size_t ball, Vec2 position, Vec2 velocity) override {
        b2Body_SetTransform(bodies_[ball], to_box2d(position), b2Rot_identity);
        b2Body_SetLinearVelocity(bodies_[ball], to_box2d(velocity));
    }
    bool is_asleep() override { return b2World_GetAwakeBodyCount(world_) == 0; }

    void join_as_chain() {
        const b2BodyDef fixed = b2DefaultBodyDef();
        b2DistanceJointDef rod = b2DefaultDistanceJointDef();
        rod.length = static_cast<float>(link_length);
        rod.bodyIdB = b2CreateBody(world_, &fixed);
        for (const b2BodyId body : bodies_) {
            rod.bodyIdA = std::exchange(rod.bodyIdB, body);
            const b2JointId joint = b2CreateDistanceJoint(world_, &rod);
            // As stiff as Box2D allows at this step, which it would otherwise keep at 60 Hz.
            b2Joint_SetConstraintTuning(joint, 60.0F * static_cast<float>(steps_), 2);
        }
    }

private:
    void add_walls(const Box2& box, const b2ShapeDef& shape) {
        const Vec2 half = (box.max - box.min) / 2;
        for (const Vec2 side : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
            const Vec2 size = side.x != 0 ? Vec2{1, half.y + 2} : Vec2{half.x + 2, 1};
            b2BodyDef body = b2DefaultBodyDef();
            body.position = to_box2d(box.min + half + side * (1 + (side.x != 0 ? half.x : half.y)));
            const b2Polygon slab = b2MakeBox(to_box2d(size).x, to_box2d(size).y);
            b2CreatePolygonShape(b2CreateBody(world_, &body), &shape, &slab);
        }
    }

    /// A peg, or a chain that has a thickness.
    void add_obstacle(const ObstacleDef2& obstacle, const b2ShapeDef& shape) {
        const b2BodyDef fixed = b2DefaultBodyDef();
        const b2BodyId body = b2CreateBody(world_, &fixed);
        const auto radius = static_cast<float>(obstacle.radius);
        if (obstacle.type == ObstacleType::peg) {
            const b2Circle circle{to_box2d(obstacle.position), radius};
            b2CreateCircleShape(body, &shape, &circle);
        }
        const std::vector<Vec2>& points = obstacle.points;
        for (std::size_t i = obstacle.closed ? 0 : 1; i < points.size(); ++i) {
            const Vec2 from = i == 0 ? points.back() : points[i - 1];
            const b2Capsule capsule{to_box2d(from), to_box2d(points[i]), radius};
            b2CreateCapsuleShape(body, &shape, &capsule);
        }
    }

    void add_ball(const BallDef2& ball, const b2ShapeDef& shape) {
        b2BodyDef body = b2DefaultBodyDef();
        body.type = b2_dynamicBody;
        body.position = to_box2d(ball.position);
        body.linearVelocity = to_box2d(ball.velocity);
        bodies_.push_back(b2CreateBody(world_, &body));
        const b2Circle circle{{0, 0}, static_cast<float>(ball.radius)};
        b2CreateCircleShape(bodies_.back(), &shape, &circle);
        const double inertia = ball.inertia * ball.mass * ball.radius * ball.radius;
        b2Body_SetMassData(bodies_.back(),
                           {static_cast<float>(ball.mass), {0, 0}, static_cast<float>(inertia)});
    }

    void read(b2Vec2 (*getter)(b2BodyId), std::span<Vec2> out) const {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const b2Vec2 value = getter(bodies_[i]);
            out[i] = {value.x, value.y};
        }
    }

    int steps_;
    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
};

} // namespace

std::unique_ptr<Contender<2>> in_box2d_3(const Scene<2>& scene) {
    return std::make_unique<Box2d>(scene, 1);
}

std::unique_ptr<Contender<2>> in_box2d_3_at_480_hz(const Scene<2>& scene) {
    return std::make_unique<Box2d>(scene, 8);
}

std::unique_ptr<Stepper<2>> chain_in_box2d_3(const Scene<2>& scene, int steps) {
    auto chain = std::make_unique<Box2d>(scene, steps);
    chain->join_as_chain();
    return chain;
}

} // namespace carom::bench
