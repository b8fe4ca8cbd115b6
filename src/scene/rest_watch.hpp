#pragma once

#include "scene/influences.hpp"
#include "scene/live_scene.hpp"

#include <optional>
#include <string>

namespace carom::formats {

/// Decides when to stop waiting for a scene to rest. It first looks once gravity, the obstacles and
/// the sources have stopped changing, and then after waits that double. The scene alone sets those
/// times, so the verdict does not depend on how the run is sliced.
template <int D> class RestWatch {
public:
    /// Throws if an obstacle moves for ever, or anything else drives the scene for ever.
    explicit RestWatch(const LiveScene<D>& scene);

    [[nodiscard]] double next_look() const { return start_ + wait_; }
    /// Call it at `next_look` if the scene is not at rest. Throws if it never will be.
    void look();

private:
    /// What the scene is doing at one look.
    struct Motion {
        Thing fastest{};      ///< A ball, or an obstacle on a hinge or a slider.
        double top_speed = 0; ///< Of a centre, or of a rim about its centre.
        bool travels = false; ///< Whether any centre moves.
        double kinetic_energy = 0;
        double energy = 0;
        Turnover turnover{};
    };

    /// What the scene is like at the first look.
    struct Survey {
        Vec<D> centre{};
        double size = 0;
        double gravity = 0;
        Influences influences{};
        double slow_speed = 0;
        double longest_flight = 0; ///< Up and down, at the speed that a ball can reach.
        double first_wait = 0;
        bool elastic = false; ///< And without friction.
        bool bottomless = false;
        bool decelerates = false; ///< All do, and nothing makes up for it.
        bool on_cloth = false;    ///< The same for a cloth, which also stops any spin.
        bool may_sleep = true;
    };

    [[nodiscard]] Motion measure() const;
    [[nodiscard]] Survey survey(const Motion& now) const;
    [[nodiscard]] std::optional<std::string> verdict(const Motion& now) const;
    [[nodiscard]] bool fell_out(const Motion& now) const;
    [[nodiscard]] bool stopped_losing_energy(const Motion& now) const;
    [[nodiscard]] bool waited_too_long() const;
    [[nodiscard]] std::string name(const Thing& thing) const;

    const LiveScene<D>* scene_;
    double start_;
    double wait_ = 0;
    Survey survey_;
    Motion before_;
};

} // namespace carom::formats
