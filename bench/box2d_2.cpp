// An elastic gas in Box2D 2.4, with the iteration counts that its manual suggests.
#include "contender.hpp"

#include <box2d/box2d.h>

#include <array>

namespace carom::bench {
namespace {

b2Vec2 to_box2d(Vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

class Box2d final : public Contender<2> {
public:
    explicit Box2d(const Scene<2>& scene) : world_(to_box2d(scene.world.gravity)) {
        const b2Vec2 low = to_box2d(scene.world.box->min);
        const b2Vec2 high = to_box2d(scene.world.box->max);
        const std::array<b2Vec2, 4> clockwise{low, {low.x, high.y}, high, {high.x, low.y}};
        b2ChainShape walls;
        walls.CreateLoop(clockwise.data(), clockwise.size());
        const b2BodyDef fixed;
        attach(world_.CreateBody(&fixed), walls);

        for (const BallDef2& ball : scene.balls) {
            b2BodyDef body;
            body.type = b2_dynamicBody;
            body.position = to_box2d(ball.position);
            body.linearVelocity = to_box2d(ball.velocity);
            body.fixedRotation = true;
            b2CircleShape circle;
            circle.m_radius = static_cast<float>(ball.radius);
            bodies_.push_back(world_.CreateBody(&body));
            attach(bodies_.back(), circle);
            const b2MassData mass{static_cast<float>(ball.mass), {0, 0}, 0};
            bodies_.back()->SetMassData(&mass);
        }
    }

    void frame(double duration, std::span<Vec2> positions) override {
        world_.Step(static_cast<float>(duration), 8, 3);
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            positions[i] = {bodies_[i]->GetPosition().x, bodies_[i]->GetPosition().y};
        }
    }
    void velocities(std::span<Vec2> out) override {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            out[i] = {bodies_[i]->GetLinearVelocity().x, bodies_[i]->GetLinearVelocity().y};
        }
    }
    void launch(std::size_t ball, Vec2 position, Vec2 velocity) override {
        bodies_[ball]->SetTransform(to_box2d(position), 0);
        bodies_[ball]->SetLinearVelocity(to_box2d(velocity));
    }

private:
    static void attach(b2Body* body, const b2Shape& shape) {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.friction = 0;
        fixture.restitution = 1;
        fixture.restitutionThreshold = 0;
        body->CreateFixture(&fixture);
    }

    b2World world_;
    std::vector<b2Body*> bodies_;
};

} // namespace

std::unique_ptr<Contender<2>> in_box2d_2(const Scene<2>& scene) {
    return std::make_unique<Box2d>(scene);
}

} // namespace carom::bench
