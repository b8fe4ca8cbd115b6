#include "measure/heat.hpp"

#include "core/compensated_sum.hpp"

#include <algorithm>

namespace carom::measure {
namespace {

/// Each takes a degree of freedom.
template <int D> double rods_in_play(const World<D>& world) {
    double rods = 0;
    for (const JointId id : world.joints()) {
        const JointDef<D> joint = world.joint(id);
        const auto is_in_play = [&](BallId end) {
            return world.contains(end) && !world.ball(end).pocketed;
        };
        if (joint.type == JointType::rod && (is_in_play(joint.a) || is_in_play(joint.b))) ++rods;
    }
    return rods;
}

template <int D> struct Moments {
    double balls = 0;
    double mass = 0;
    std::array<detail::CompensatedSum, D> momentum{};
    detail::CompensatedSum twice_energy{};

    void add(const BallDef<D>& ball) {
        twice_energy.add(ball.mass * dot(ball.velocity, ball.velocity));
        for (int axis = 0; axis < D; ++axis) momentum[axis].add(ball.mass * ball.velocity[axis]);
        mass += ball.mass;
        ++balls;
    }

    [[nodiscard]] double twice_energy_about(Vec<D> drift) const {
        double twice = twice_energy.value();
        for (int axis = 0; axis < D; ++axis) {
            const double along = momentum[axis].value();
            twice -= drift[axis] * along + drift[axis] * (along - drift[axis] * mass);
        }
        return std::max(twice, 0.0);
    }
};

} // namespace

template <int D> Heat<D> heat_of(const Subject<D>& subject) {
    const Survey<D>& survey = subject.survey;
    Moments<D> all;
    std::vector<Moments<D>> species(subject.species.count());
    double twice_energy_of_flow = 0;
    Heat<D> heat;
    subject.for_each_ball([&](const BallDef<D>& ball, std::uint32_t kind) {
        all.add(ball);
        if (!species.empty()) species[kind].add(ball);
        const double flow = survey.flow_at(ball.position.y);
        twice_energy_of_flow += ball.mass * flow * (flow + 2 * ball.velocity.x);
        for (int i = 0; i < D; ++i) {
            for (int j = 0; j < D; ++j)
                heat.flux[3 * i + j] += ball.mass * (ball.velocity[i] * ball.velocity[j]);
        }
    });
    heat.balls = all.balls;
    heat.kinetic_energy = (all.twice_energy.value() + twice_energy_of_flow) / 2;
    for (int axis = 0; axis < D && all.balls > 0; ++axis) {
        if (survey.drifts[axis]) heat.drift[axis] = all.momentum[axis].value() / all.mass;
    }

    const auto drifting = std::count(survey.drifts.begin(), survey.drifts.end(), true);
    const double rods = rods_in_play(subject.world);
    // The drift takes from each ball in proportion to its mass.
    const auto freedom_of = [&](const Moments<D>& some) {
        if (some.balls == 0) return 0.0;
        return D * some.balls - rods * (some.balls / all.balls) - drifting * (some.mass / all.mass);
    };
    const auto temperature_of = [&](const Moments<D>& some) {
        const double freedom = freedom_of(some);
        return freedom > 0 ? some.twice_energy_about(heat.drift) / freedom : 0;
    };
    heat.temperature = temperature_of(all);
    for (const Moments<D>& some : species) {
        heat.species_balls.push_back(some.balls);
        heat.species_temperatures.push_back(temperature_of(some));
    }
    const double scale = freedom_of(all) > 0 ? D * all.balls / freedom_of(all) : 0;
    for (int i = 0; i < D; ++i) {
        for (int j = 0; j < D; ++j) {
            double& flux = heat.flux[3 * i + j];
            flux = (flux - all.mass * (heat.drift[i] * heat.drift[j])) * scale;
        }
    }
    return heat;
}

template Heat<2> heat_of(const Subject<2>&);
template Heat<3> heat_of(const Subject<3>&);

} // namespace carom::measure
