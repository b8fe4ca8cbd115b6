// A scene, and what a game does to it.
#pragma once

#include "support/scenes.hpp"

#include <optional>
#include <string>

namespace carom::test {

enum class EditKind : std::uint8_t {
    push,
    spin,
    add_ball,
    remove_ball,
    cover, ///< Adds `obstacle`, moved to where a ball is.
    remove_obstacle,
    stop_obstacle,
    set_gravity,
    join, ///< Adds `joint`, from a ball to the next, or to `vector` beyond it if it has an anchor.
    cut_joint,
    set_force,
    steer,
    stop_steering,
    set_motor,
    set_wind,
};

template <int D> struct Edit {
    double time = 0;
    EditKind kind = EditKind::push;
    std::size_t target = 0; ///< Counts round the balls or the obstacles that there are.
    Vec<D> vector{};
    BallDef<D> ball{};
    ObstacleDef<D> obstacle{};
    /// Its `length`, if it has one, is a multiple of the distance.
    JointDef<D> joint{};
};

template <int D> struct Trial : TestScene<D> {
    double duration = 0;
    std::vector<Edit<D>> edits{}; ///< In the order of time.
    /// It is played no further once it has taken this much work.
    std::uint64_t most_work = 30'000;
    std::vector<JointDef<D>> joints{};
};

/// The same for a seed on every run. Every feature of the engine has its part in some.
template <int D> Trial<D> generate(std::uint64_t seed);

/// Adds forces, zones, joints and mounts to a trial, as `generate` does for every second seed.
template <int D> void furnish(Trial<D>& trial, Random& random);

/// Adds shaking, heat, wells, shear, sources and drains, as `generate` does for two seeds in five.
template <int D> void enliven(Trial<D>& trial, Random& random);

template <int D> void apply(const Edit<D>& edit, World<D>& world);

/// Plays the trial, and gives the first law that it breaks. The text starts with the law's name.
template <int D> std::optional<std::string> find_fault(const Trial<D>& trial);

/// Leaves out of a trial all that it can, while it still breaks the same law.
template <int D> Trial<D> shrink(Trial<D> trial, decltype(find_fault<D>)* judge = find_fault<D>);

/// Seeds give trials in 2D and 3D, in turn.
auto with_trial(std::uint64_t seed, const auto& use) {
    return seed % 3 == 0 ? use(generate<3>(seed)) : use(generate<2>(seed));
}

} // namespace carom::test
