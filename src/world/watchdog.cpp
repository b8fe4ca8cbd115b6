#include "world/watchdog.hpp"

namespace carom::detail {

template <int D>
std::vector<Index> Watchdog<D>::endless_run(const Motions<D>& motions,
                                            const LargeVector<Body>& bodies, Index ball,
                                            bool elastic) {
    stalls_ = 0;
    double mass = 0;
    double twice_energy = 0;
    for (Index other = 0; other < motions.size(); ++other) {
        if (bodies[other].run.length == 0) continue;
        mass += bodies[other].mass;
        twice_energy += bodies[other].mass * squared(motions.paths[other].velocity);
    }
    const Run& run = bodies[ball].run;
    const bool wedged =
        run.impulse > tolerance::wedged_impulse * std::sqrt(twice_energy) * std::sqrt(mass);
    const std::uint32_t longest =
        elastic ? tolerance::longest_elastic_run : tolerance::longest_inelastic_run;
    if (!wedged && run.length < longest) return {};

    // A bystander that was grazed a few times is no part of the run.
    constexpr std::uint32_t bystander = 16;
    std::vector<Index> balls;
    for (Index other = 0; other < motions.size(); ++other) {
        if (bodies[other].run.length > bystander) balls.push_back(other);
    }
    return balls;
}

template class Watchdog<2>;
template class Watchdog<3>;

} // namespace carom::detail
