// Marbles on a mesh, as two engines are given them.
#pragma once

#include <carom/carom.hpp>

#include <memory>

namespace carom::bench {

struct Track {
    WorldDef3 world; ///< Its one obstacle is the mesh.
    std::vector<BallDef3> marbles;
};

class TrackContender {
public:
    TrackContender() = default;
    TrackContender(const TrackContender&) = delete;
    TrackContender& operator=(const TrackContender&) = delete;
    virtual ~TrackContender() = default;

    /// Steps, and reads what a game would draw.
    virtual void frame(double duration, std::span<Vec3> positions,
                       std::span<Quaternion> orientations) = 0;
};

/// `careful` turns on its two remedies: for inner edges, and for tunnelling.
std::unique_ptr<TrackContender> make_jolt(const Track& track, bool careful);

} // namespace carom::bench
