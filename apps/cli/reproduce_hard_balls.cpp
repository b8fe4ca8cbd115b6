// The pressure of elastic balls, and the cooling of inelastic ones.
#include "console.hpp"
#include "measure/theory.hpp"
#include "reproduction.hpp"
#include "scene/live_scene.hpp"

#include <fmt/format.h>

#include <cmath>

namespace carom::cli {
namespace {

using plot::Mark;

constexpr std::size_t balls_for_pressure = 2000;
constexpr double warm_up_collisions = 200; ///< Of each ball.
constexpr double allowed_errors = 3;
constexpr double least_allowance = 1e-3;

/// So little loss and so small a box that the gas stays uniform while it cools to a tenth.
constexpr std::size_t balls_for_cooling = 4000;
constexpr double cooling_packing = 0.05;
constexpr double cooling_restitution = 0.995;
constexpr double last_temperature = 0.1;
constexpr double cooling_allowance = 0.02;

const char* name_of(int dimensions) { return dimensions == 2 ? "Discs" : "Spheres"; }
std::size_t color_of(int dimensions) { return dimensions == 2 ? 2 : 1; }

template <int D>
World<D> warm_gas(std::size_t balls, const measure::SimpleGas& gas, std::uint64_t seed) {
    formats::LiveScene<D> scene(make::make_gas<D>(
        {.balls = balls, .packing = gas.packing, .periodic = true, .seed = seed}));
    scene.world().advance(warm_up_collisions / measure::collision_rate(gas, 1));
    return std::move(scene.world());
}

template <int D>
measure::Estimate compressibility(double packing, const Reproduction& reproduction) {
    const measure::SimpleGas gas{D, packing};
    World<D> world = warm_gas<D>(balls_for_pressure, gas, reproduction.seed);
    const double duration =
        2.0 * reproduction.collisions / balls_for_pressure / measure::collision_rate(gas, 1);
    return measured(world, duration).averages(world).compressibility.value_or(measure::Estimate{});
}

template <int D>
void add_pressures(std::initializer_list<double> packings, Reproduction& reproduction,
                   plot::Plot& pressures, plot::Plot& differences) {
    plot::Series values{name_of(D), Mark::dots, color_of(D)};
    plot::Series deviations = values;
    for (const double packing : packings) {
        const measure::Estimate z = compressibility<D>(packing, reproduction);
        const double error = z.error.value_or(0);
        const double large =
            z.value + measure::finite_size_correction(D, packing, balls_for_pressure);
        const double published = measure::kolafa_compressibility(D, packing);
        const double allowed = std::max(allowed_errors * error, least_allowance * published);
        const double off = large - published;
        print(fmt::format("{:<8} {:>7.2f} {:>9.4f} {:>7.4f} {:>9.4f} {:>9.4f} {:>+8.3f}% "
                          "{:>+7.1f}  {}\n",
                          name_of(D), packing, z.value, error, large, published,
                          100 * off / published, off / error,
                          reproduction.judge(std::abs(off) <= allowed)));
        values.x.push_back(packing);
        values.y.push_back(large);
        deviations.y.push_back(100 * off / published);
        deviations.errors.push_back(100 * error / published);
    }
    deviations.x = values.x;
    const double densest = values.x.back() + 0.03;
    pressures.series.push_back(curve(D == 3 ? "Kolafa" : "", 0, densest, [](double packing) {
        return measure::kolafa_compressibility(D, packing);
    }));
    pressures.series.push_back(std::move(values));
    differences.series.push_back(curve("", 0, densest, [](double) { return 0.0; }));
    differences.series.push_back(std::move(deviations));
}

template <int D> void add_cooling(Reproduction& reproduction, plot::Plot& cooling) {
    measure::SimpleGas gas{D, cooling_packing};
    World<D> world = warm_gas<D>(balls_for_cooling, gas, reproduction.seed);
    const double elastic_time = warm_up_collisions / measure::collision_rate(gas, 1);
    const double rate = measured(world, elastic_time)
                            .averages(world)
                            .collision_rate.value_or(measure::Estimate{})
                            .value;
    gas.restitution = cooling_restitution;
    world.set_restitution(gas.restitution);
    const double pace = (1 - gas.restitution * gas.restitution) / (2 * D) * rate;
    const double longest = 1 / std::sqrt(last_temperature) - 1;
    const measure::Table table = measured(world, longest / pace, {measure::Quantity::energy})
                                     .table(world, measure::Quantity::energy);
    const std::vector<double>& times = table[0].values;
    const std::vector<double>& temperatures = table[3].values;

    plot::Series dots{name_of(D), Mark::dots, color_of(D)};
    double worst = 0;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const double share = temperatures[i] / temperatures[0];
        const double off = share / measure::haff_share(gas, rate, times[i] - times[0]) - 1;
        if (std::abs(off) > std::abs(worst)) worst = off;
        if ((i + 4 * std::size_t{D}) % 8 != 0) continue; // So that the two take turns.
        dots.x.push_back(pace * (times[i] - times[0]));
        dots.y.push_back(share);
    }
    print(fmt::format("{:<8} {:>7.2f} {:>11} {:>10.4f} {:>12.4f} {:>+13.2f}%  {}\n", name_of(D),
                      gas.packing, gas.restitution, rate, temperatures.back() / temperatures[0],
                      100 * worst, reproduction.judge(std::abs(worst) <= cooling_allowance)));
    if (cooling.series.empty()) {
        cooling.series.push_back(curve("Haff", 0, longest, [&](double scaled) {
            return measure::haff_share(gas, rate, scaled / pace);
        }));
    }
    cooling.series.push_back(std::move(dots));
}

} // namespace

void compare_pressures(Reproduction& reproduction) {
    print(fmt::format("Z = PV/NkT of {} balls, over {} collisions each time\n"
                      "         Packing  Measured   Error   Large N    Kolafa    Off by  Errors\n",
                      with_commas(balls_for_pressure), with_commas(reproduction.collisions)));
    plot::Plot pressures{"Equation of state", {"Packing $φ$"}, {"$Z$ = $PV$ / $NkT$"}};
    plot::Plot differences{"Difference from Kolafa", {"Packing $φ$"}, {"Per cent of $Z$"}};
    add_pressures<3>({0.10, 0.30, 0.45}, reproduction, pressures, differences);
    add_pressures<2>({0.30, 0.50, 0.60}, reproduction, pressures, differences);
    reproduction.plots.insert(reproduction.plots.end(), {pressures, differences});
}

void compare_cooling(Reproduction& reproduction) {
    print(fmt::format("Haff's law for {} balls\n"
                      "         Packing Restitution First rate Last T / T0   Worst off by\n",
                      with_commas(balls_for_cooling)));
    plot::Plot cooling{"Cooling of an inelastic gas", {"$γ ω$_0_ $t$"}, {"$T$ / $T$_0_"}};
    add_cooling<3>(reproduction, cooling);
    add_cooling<2>(reproduction, cooling);
    reproduction.plots.push_back(cooling);
}

} // namespace carom::cli
