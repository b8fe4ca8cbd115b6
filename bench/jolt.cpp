// A track in Jolt, on one thread and at its defaults, but for the track's materials and no damping.
#include "track.hpp"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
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

class Jolt final : public TrackContender {
public:
    Jolt(const Track& track, bool careful) {
        for (const JPH::ObjectLayer layer : {level, moving}) {
            layers_.MapObjectToBroadPhaseLayer(
                layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
            pairs_.EnableCollision(layer, moving);
        }
        filter_ = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(layers_, 2, pairs_, 2);
        constexpr JPH::uint room = 16384;
        system_.Init(room, 0, room, room, layers_, *filter_, pairs_);
        system_.SetGravity(to_jolt(track.world.gravity));
        add(track, {mesh_of(track.world.obstacles[0]), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                    JPH::EMotionType::Static, level});
        for (const BallDef3& marble : track.marbles) {
            JPH::BodyCreationSettings body(new JPH::SphereShape(static_cast<float>(marble.radius)),
                                           to_jolt(marble.position), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, moving);
            body.mLinearDamping = body.mAngularDamping = 0;
            body.mEnhancedInternalEdgeRemoval = careful;
            if (careful) body.mMotionQuality = JPH::EMotionQuality::LinearCast;
            marbles_.push_back(add(track, body));
        }
        system_.OptimizeBroadPhase();
    }

    void frame(double duration, std::span<Vec3> positions,
               std::span<Quaternion> orientations) override {
        system_.Update(static_cast<float>(duration), 1, &memory_, &jobs_);
        for (std::size_t i = 0; i < marbles_.size(); ++i) {
            const JPH::RVec3 place = marbles_[i]->GetPosition();
            const JPH::Quat turn = marbles_[i]->GetRotation();
            positions[i] = {place.GetX(), place.GetY(), place.GetZ()};
            orientations[i] = {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()};
        }
    }

private:
    static JPH::ShapeRefC mesh_of(const ObstacleDef3& mesh) {
        JPH::VertexList vertices;
        JPH::IndexedTriangleList triangles;
        for (const Vec3 vertex : mesh.vertices)
            to_jolt(vertex).StoreFloat3(&vertices.emplace_back());
        for (const auto& [a, b, c] : mesh.triangles) triangles.emplace_back(a, b, c, 0);
        return JPH::MeshShapeSettings(vertices, triangles).Create().Get();
    }

    JPH::Body* add(const Track& track, JPH::BodyCreationSettings settings) {
        settings.mFriction = static_cast<float>(track.world.friction);
        settings.mRestitution = static_cast<float>(track.world.restitution);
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
    std::vector<JPH::Body*> marbles_;
};

} // namespace

std::unique_ptr<TrackContender> make_jolt(const Track& track, bool careful) {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return std::make_unique<Jolt>(track, careful);
}

} // namespace carom::bench
