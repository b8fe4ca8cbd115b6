// A scene in Box2D v3, at its defaults but for the scene's materials.
#include "box2d_3.hpp"

#include <box2d/box2d.h>

namespace carom::bench {
namespace {

b2Vec2 to_box2d(Vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

class Box2d final : public Contender {
public:
    Box2d(const GameScene& scene, int steps) : steps_(steps) {
        b2WorldDef world = b2DefaultWorldDef();
        world.gravity = to_box2d(scene.world.gravity);
        // Shorter steps only reduce the overlap if the contacts get stiffer with them.
        world.contactHertz *= static_cast<float>(steps);
        world_ = b2CreateWorld(&world);
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.material.friction = static_cast<float>(scene.world.friction);
        shape.material.restitution = static_cast<float>(scene.world.restitution);
        if (scene.world.friction > 0) {
            shape.material.rollingResistance = static_cast<float>(scene.world.rolling_resistance);
        }
        add_walls(*scene.world.box, shape);
        for (const BallDef2& ball : scene.balls) add_ball(ball, shape);
    }
    Box2d(const Box2d&) = delete;
    Box2d& operator=(const Box2d&) = delete;
    ~Box2d() override { b2DestroyWorld(world_); }

    void frame(double duration, std::span<Vec2> positions) override {
        constexpr int substeps = 4;
        for (int step = 0; step < steps_; ++step) {
            b2World_Step(world_, static_cast<float>(duration / steps_), substeps);
        }
        read(b2Body_GetPosition, positions);
    }
    void velocities(std::span<Vec2> out) override { read(b2Body_GetLinearVelocity, out); }
    bool is_asleep() override { return b2World_GetAwakeBodyCount(world_) == 0; }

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

std::unique_ptr<Contender> in_box2d_3(const GameScene& scene, int steps) {
    return std::make_unique<Box2d>(scene, steps);
}

} // namespace carom::bench
