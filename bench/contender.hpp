// One scene in any engine, stepped as a game would.
#pragma once

#include "support/scenes.hpp"

#include <carom/carom.hpp>

#include <memory>
#include <span>
#include <vector>

namespace carom::bench {

template <int D> using Scene = test::TestScene<D>;

template <int D> class Stepper {
public:
    Stepper() = default;
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;
    virtual ~Stepper() = default;

    /// Moves on by one frame and reads every position.
    virtual void frame(double duration, std::span<Vec<D>> positions) = 0;
    virtual bool is_asleep() { return false; }
};

/// With what else the benchmarks of its dimensions need.
template <int D> class Contender;

template <> class Contender<2> : public Stepper<2> {
public:
    virtual void velocities(std::span<Vec2> out) = 0;
    /// Puts a ball somewhere else.
    virtual void launch(std::size_t ball, Vec2 position, Vec2 velocity) = 0;
};

template <> class Contender<3> : public Stepper<3> {
public:
    virtual void orientations(std::span<Quaternion> out) = 0;
};

template <int D> struct Entrant {
    const char* name;
    std::unique_ptr<Contender<D>> (*create)(const Scene<D>&);
};

template <int D> std::unique_ptr<Contender<D>> in_carom(const Scene<D>& scene);
std::unique_ptr<Contender<2>> in_box2d_2(const Scene<2>& scene);
/// It takes one step of four substeps in each frame, and the next takes eight such steps.
std::unique_ptr<Contender<2>> in_box2d_3(const Scene<2>& scene);
std::unique_ptr<Contender<2>> in_box2d_3_at_480_hz(const Scene<2>& scene);
std::unique_ptr<Contender<2>> in_chipmunk(const Scene<2>& scene);
std::unique_ptr<Contender<2>> in_chipmunk_hashed(const Scene<2>& scene);
std::unique_ptr<Contender<3>> in_jolt(const Scene<3>& scene);
/// With its two remedies: for inner edges, and for tunnelling.
std::unique_ptr<Contender<3>> in_careful_jolt(const Scene<3>& scene);

/// The deepest overlap, over the smaller radius, of the scene's balls at `positions`.
template <int D> double worst_overlap(const Scene<D>& scene, std::span<const Vec<D>> positions);

} // namespace carom::bench
