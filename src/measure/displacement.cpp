#include "measure/displacement.hpp"

#include "core/vector_math.hpp"
#include "measure/in_play.hpp"

#include <algorithm>
#include <cmath>

namespace carom::measure {
namespace {

using detail::length;
using detail::squared;

constexpr double never = std::numeric_limits<double>::infinity();

/// What the surroundings can give to any ball.
struct Drive {
    double acceleration = 0;
    double speed = 0;
    double twice_energy = 0; ///< That springs hold, and hinges and sliders carry.
    double force = 0;        ///< Of motors and of sliders' weights.
};

template <int D>
void add_obstacle(const ObstacleDef<D>& obstacle, double gravity, double size, Drive& drive) {
    const double speed = length(obstacle.velocity) + length(obstacle.surface_velocity);
    double rim = length(obstacle.angular_velocity) * size;
    if (const std::optional<HingeDef>& hinge = obstacle.hinge) {
        if (hinge->motor) rim = std::max(rim, std::abs(hinge->motor->speed) * size);
        drive.twice_energy += hinge->stiffness * hinge->angle * hinge->angle;
    }
    if (const std::optional<SliderDef<D>>& slider = obstacle.slider) {
        if (slider->motor) rim += std::abs(slider->motor->speed);
        drive.twice_energy += slider->stiffness * slider->offset * slider->offset;
        drive.force += slider->mass * std::abs(slider->gravity_scale) * gravity;
    }
    drive.speed = std::max(drive.speed, 2 * (speed + rim) + obstacle.kick);
    if (const std::optional<ZoneDef<D>>& zone = obstacle.zone) {
        drive.speed = std::max(drive.speed, length(zone->wind.value_or(Vec<D>{})));
        drive.acceleration = std::max(drive.acceleration, length(zone->gravity.value_or(Vec<D>{})));
    }
}

template <int D> Drive drive_of(const World<D>& world, double box_size, double least_radius) {
    const WorldDef<D> definition = world.definition();
    double gravity = length(definition.gravity);
    for (const GravityChange<D>& change : definition.timeline)
        gravity = std::max(gravity, length(change.gravity));
    Drive drive{.acceleration = gravity, .speed = length(definition.wind)};
    for (const ObstacleDef<D>& obstacle : definition.obstacles)
        add_obstacle(obstacle, gravity, box_size, drive);
    // The speed of a fall from far away to the very centre.
    for (const Attractor<D>& attractor : definition.attractors)
        drive.speed +=
            std::sqrt(3 * std::abs(attractor.strength) / attractor.radius.value_or(least_radius));
    for (const JointId id : world.joints()) {
        const JointDef<D> joint = world.joint(id);
        if (joint.type != JointType::spring || joint.stiffness == 0) continue;
        const double tension = world.tension(id);
        drive.twice_energy += tension * tension / joint.stiffness;
    }
    return drive;
}

/// A time in which no ball goes further than `distance`, even if the lightest gets all the energy.
/// Obstacles and growth add energy without a bound, so for them it counts one hit.
template <int D> double least_time_for(double distance, const World<D>& world, Vec<D> box_size) {
    double twice_energy = 0;
    double weight = 0;
    double lightest = never;
    double boost = 0;
    double pushes = 0;
    double least_radius = never;
    for_each_in_play(world, [&](std::size_t, const BallDef<D>& ball) {
        const double rim = ball.inertia * squared(ball.angular_velocity * ball.radius);
        twice_energy += ball.mass * (squared(ball.velocity) + rim);
        weight += ball.mass * squared(ball.gravity_scale);
        lightest = std::min(lightest, ball.mass);
        boost = std::max(boost, 4 * ball.growth);
        pushes += (squared(ball.force) +
                   squared(ball.torque) / (ball.inertia * ball.radius * ball.radius)) /
                  ball.mass;
        least_radius = std::min(least_radius, ball.radius);
    });
    const Drive drive = drive_of(world, length(box_size), least_radius);
    const double speed =
        std::sqrt((twice_energy + drive.twice_energy) / lightest) + std::max(boost, drive.speed);
    const double acceleration = drive.acceleration * std::sqrt(weight / lightest) +
                                std::sqrt(pushes / lightest) + drive.force / lightest;
    const double rate = speed / distance + std::sqrt(acceleration / distance);
    return rate > 0 ? 1 / rate : never;
}

template <int D> std::vector<double> masses_in_play(const World<D>& world) {
    std::vector<double> masses(world.ball_count());
    for_each_in_play(world,
                     [&](std::size_t place, const BallDef<D>& ball) { masses[place] = ball.mass; });
    return masses;
}

} // namespace

// 1/2, 3/4, 1, 3/2 and so on, of a small power of two.
template <int D> double Displacement<D>::burst_lag() const {
    return std::ldexp(burst_left_ % 2 == 0 ? 0.5 : 0.75, -static_cast<int>((burst_left_ - 1) / 2));
}

template <int D> double Displacement<D>::burst_time() const {
    return burst_left_ == 0 ? never
                            : times_.time_at(static_cast<double>(times_.step - 1) + burst_lag());
}

template <int D> double Displacement<D>::next_time() const {
    return std::min({times_.next_time(), burst_time(), next_look_});
}

template <int D> void Displacement<D>::sample(const World<D>& world, const Survey<D>& survey) {
    follow(world, survey);
    // Only a pocketed ball, which counts as asleep, changes them.
    if (masses_.empty() || world.asleep_count() > 0) masses_ = masses_in_play(world);
    if (burst_time() <= world.time()) {
        record(burst_lag(), origins_.front(), survey);
        --burst_left_;
    } else if (times_.next_time() <= world.time()) {
        end_windows(survey);
        const bool bursts = times_.step % steps_between_bursts == 0 && times_.step < steps;
        burst_left_ = bursts && times_.start < times_.end ? burst_length : 0;
        times_.move_on();
    }
}

template <int D> void Displacement<D>::follow(const World<D>& world, const Survey<D>& survey) {
    std::vector<Vec<D>> places(world.ball_count());
    world.positions(places);
    double narrowest = never;
    for (int axis = 0; axis < D; ++axis) {
        if (!survey.periodic[axis]) continue;
        const double period = survey.size[axis];
        narrowest = std::min(narrowest, period);
        for (std::size_t ball = 0; ball < places_.size(); ++ball) {
            double& x = places[ball][axis];
            x += period * detail::nearest_whole((places_[ball][axis] - x) / period);
        }
    }
    places_ = std::move(places);
    if (narrowest == never || (next_look_ != never && world.time() < next_look_)) return;
    // Half a period would do. The rest is for what adds energy.
    next_look_ = std::max(world.time() + least_time_for(narrowest / 3, world, survey.size),
                          std::nextafter(world.time(), never));
}

template <int D> void Displacement<D>::end_windows(const Survey<D>& survey) {
    const std::uint64_t step = times_.step;
    if (step == 0) return origins_.push_back(places_);
    if (step == std::uint64_t{1} << (origins_.size() - 1)) origins_.push_back(origins_.back());
    for (std::size_t level = 0; level < origins_.size(); ++level) {
        const std::uint64_t window = std::uint64_t{1} << level;
        if (window < times_.stride_to(step)) continue;
        const std::uint64_t lag = (step - 1) % window + 1;
        if (lag == window || 4 * lag == 3 * window)
            record(static_cast<double>(lag), origins_[level], survey);
        if (lag == window) origins_[level] = places_;
    }
}

template <int D>
void Displacement<D>::record(double lag, const std::vector<Vec<D>>& origin,
                             const Survey<D>& survey) {
    const auto for_each_move = [&](const auto& visit) {
        for (std::size_t ball = 0; ball < places_.size(); ++ball) {
            if (masses_[ball] > 0) visit(places_[ball] - origin[ball], masses_[ball]);
        }
    };
    double balls = 0;
    double all_mass = 0;
    Vec<D> moves;
    Vec<D> weighted_moves;
    for_each_move([&](Vec<D> move, double mass) {
        ++balls;
        all_mass += mass;
        moves += move;
        weighted_moves += move * mass;
    });
    if (balls == 0) return;

    // Where nothing holds the whole back, its centre of mass is the frame. Elsewhere its drift is
    // only known from the balls' mean, and their variance about that needs Bessel's correction.
    Vec<D> whole;
    Vec<D> weight;
    for (int axis = 0; axis < D; ++axis) {
        const bool is_estimated = !survey.drifts[axis] && balls > 1;
        if (survey.drifts[axis]) whole[axis] = weighted_moves[axis] / all_mass;
        if (is_estimated) whole[axis] = moves[axis] / balls;
        weight[axis] = static_cast<double>(survey.balls) / (is_estimated ? balls - 1 : balls);
    }
    double sum = 0;
    for_each_move([&](Vec<D> move, double) {
        sum += dot(move - whole, detail::scale(move - whole, weight));
    });

    auto entry = std::partition_point(lags_.begin(), lags_.end(),
                                      [&](const Lag& other) { return other.steps < lag; });
    if (entry == lags_.end() || entry->steps != lag) entry = lags_.insert(entry, {lag});
    entry->sum += sum;
    ++entry->windows;
}

template <int D>
Table Displacement<D>::table(const World<D>& world, const Survey<D>& survey) const {
    Table table{{"lag"}, {"msd"}, {"windows"}};
    if (survey.balls == 0) return table;
    for (const Lag& lag : lags_) {
        table[0].values.push_back(lag.steps / steps * (times_.end - times_.start));
        table[1].values.push_back(lag.sum / lag.windows / static_cast<double>(survey.balls));
        table[2].values.push_back(lag.windows);
    }
    const std::optional<SimpleGas>& gas = survey.simple_gas;
    if (!gas || !gas->is_fluid() || gas->restitution < 1) return table;
    const double temperature = heat_of(world, survey).temperature;
    Column enskog{"enskog"};
    for (const double lag : table[0].values)
        enskog.values.push_back(enskog_displacement(*gas, temperature, lag));
    table.push_back(std::move(enskog));
    return table;
}

template <int D> bool Displacement<D>::fits(std::size_t balls) const {
    if (times_.step == 0) return places_.empty() && origins_.empty() && burst_left_ == 0;
    const auto is_whole = [&](const std::vector<Vec<D>>& places) { return places.size() == balls; };
    constexpr std::size_t most_levels = 62;
    return is_whole(places_) && !origins_.empty() && origins_.size() <= most_levels &&
           std::all_of(origins_.begin(), origins_.end(), is_whole) && burst_left_ <= burst_length;
}

template class Displacement<2>;
template class Displacement<3>;

} // namespace carom::measure
