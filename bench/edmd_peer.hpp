#pragma once

#include <carom/carom.hpp>

#include <sys/types.h>

#include <cstdio>
#include <ctime>
#include <filesystem>
#include <vector>

namespace carom::bench {

/// A built variant of FSmallenburg/EDMD, which stands still between its turns.
class EdmdPeer {
public:
    /// It starts from these spheres, and draws its own velocities at kT = 1.
    EdmdPeer(const std::filesystem::path& program, const Box3& box,
             const std::vector<BallDef3>& balls);
    EdmdPeer(const EdmdPeer&) = delete;
    EdmdPeer& operator=(const EdmdPeer&) = delete;
    ~EdmdPeer();

    /// Lets it run to its first report after this many more collisions, and returns its collisions
    /// for each CPU second. The first turn includes its set-up.
    double take_turn(double collisions);

private:
    std::filesystem::path program_;
    std::string folder_;
    pid_t child_ = -1;
    std::FILE* reports_ = nullptr;
    double seconds_ = 0;
    double collisions_ = 0;
};

} // namespace carom::bench
