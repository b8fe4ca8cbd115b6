// pooltool, in a Python that runs pool_peer.py.
#pragma once

#include <carom/definitions.hpp>

#include <sys/types.h>

#include <cstdio>

namespace carom::bench {

struct Played {
    double seconds = 0;
    double ball_collisions = 0;
};

class Pooltool {
public:
    explicit Pooltool(const char* python);
    Pooltool(const Pooltool&) = delete;
    Pooltool& operator=(const Pooltool&) = delete;
    ~Pooltool();

    /// Balls without spin on the pool table, to rest.
    Played play(const std::vector<BallDef2>& balls);

private:
    pid_t child_ = 0;
    std::FILE* shots_ = nullptr;
    std::FILE* answers_ = nullptr;
};

} // namespace carom::bench
