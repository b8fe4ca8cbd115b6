// A scene in Jolt, on one thread and at its defaults, but for the scene's materials.
#include "contender.hpp"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace carom::bench {
namespace {

constexpr JPH::ObjectLayer level = 0;
constexpr JPH::ObjectLayer moving = 1;

JPH::Vec3 to_jolt(Vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
}

class Jolt final : public Contender<3> {
public:
    Jolt(const Scene<3>& scene, bool careful) {
        for (const JPH::ObjectLayer layer : {level, moving}) {
            layers_.MapObjectToBroadPhaseLayer(
                layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
            pairs_.EnableCollision(layer, moving);
        }
        filter_ = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(layers_, 2, pairs_, 2);
        constexpr JPH::uint room = 16384;
        system_.Init(room, 0, room, room, layers_, *filter_, pairs_);
        system_.SetGravity(to_jolt(scene.world.gravity));
        if (const auto& box = scene.world.box) add_walls(scene, *box);
        for (const ObstacleDef3& mesh : scene.world.obstacles) add_fixed(scene, mesh_of(mesh), {});
        for (const BallDef3& ball : scene.balls) {
            JPH::BodyCreationSettings body(new JPH::SphereShape(static_cast<float>(ball.radius)),
                                           to_jolt(ball.position), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, moving);
            // Its damping stands for rolling resistance, which it lacks.
            if (scene.world.rolling_resistance == 0) body.mLinearDamping = body.mAngularDamping = 0;
            body.mEnhancedInternalEdgeRemoval = careful;
            if (careful) body.mMotionQuality = JPH::EMotionQuality::LinearCast;
            balls_.push_back(add(scene, body));
        }
        system_.OptimizeBroadPhase();
    }

    void frame(double duration, std::span<Vec3> positions) override {
        system_.Update(static_cast<float>(duration), 1, &memory_, &jobs_);
        for (std::size_t i = 0; i < balls_.size(); ++i) {
            const JPH::RVec3 place = balls_[i]->GetPosition();
            positions[i] = {place.GetX(), place.GetY(), place.GetZ()};
        }
    }
    void orientations(std::span<Quaternion> out) override {
        for (std::size_t i = 0; i < balls_.size(); ++i) {
            const JPH::Quat turn = balls_[i]->GetRotation();
            out[i] = {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()};
        }
    }
    bool is_asleep() override { return system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0; }

private:
    void add_walls(const Scene<3>& scene, const Box3& box) {
        const Vec3 half = (box.max - box.min) / 2;
        for (int wall = 0; wall < 6; ++wall) {
            const int axis = wall / 2;
            Vec3 half_size = half + Vec3{2, 2, 2};
            half_size[axis] = 1;
            Vec3 centre = box.min + half;
            centre[axis] += (wall % 2 == 0 ? -1 : 1) * (half[axis] + 1);
            add_fixed(scene, new JPH::BoxShape(to_jolt(half_size)), centre);
        }
    }

    void add_fixed(const Scene<3>& scene, const JPH::Shape* shape, Vec3 position) {
        add(scene,
            {shape, to_jolt(position), JPH::Quat::sIdentity(), JPH::EMotionType::Static, level});
    }

    static JPH::ShapeRefC mesh_of(const ObstacleDef3& mesh) {
        JPH::VertexList vertices;
        JPH::IndexedTriangleList triangles;
        for (const Vec3 vertex : mesh.vertices)
            to_jolt(vertex).StoreFloat3(&vertices.emplace_back());
        for (const auto& [a, b, c] : mesh.triangles) triangles.emplace_back(a, b, c, 0);
        return JPH::MeshShapeSettings(vertices, triangles).Create().Get();
    }

    JPH::Body* add(const Scene<3>& scene, JPH::BodyCreationSettings settings) {
        settings.mFriction = static_cast<float>(scene.world.friction);
        settings.mRestitution = static_cast<float>(scene.world.restitution);
        JPH::Body* body = system_.GetBodyInterface().CreateBody(settings);
        system_.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);
        return body;
    }

    JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
    JPH::ObjectLayerPairFilterTable pairs_{2};
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> filter_;
    JPH::TempAllocatorImpl memory_{64U << 20U};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> balls_;
};

std::unique_ptr<Contender<3>> create(const Scene<3>& scene, bool careful) {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return std::make_unique<Jolt>(scene, careful);
}

} // namespace

std::unique_ptr<Contender<3>> in_jolt(const Scene<3>& scene) { return create(scene, false); }
std::unique_ptr<Contender<3>> in_careful_jolt(const Scene<3>& scene) { return create(scene, true); }

} // namespace carom::bench
