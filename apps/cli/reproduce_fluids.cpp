// Spheres of diameter 1 and mass 1 in a periodic box: with square wells, and under shear.
#include "console.hpp"
#include "reproduction.hpp"
#include "scene/live_scene.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace carom::cli {
namespace {

using measure::Estimate;

constexpr double sphere_volume = std::numbers::pi / 6;

struct WellState {
    double density;
    double compressibility;
    double energy;
};

/// From the fit of Espíndola-Heredia, del Río and Malijevský, J. Chem. Phys. 130, 024509 (2009).
constexpr std::array<WellState, 2> well_states{{{0.3, 0.896, -2.219}, {0.5, 1.366, -3.672}}};
constexpr Well square_well{.range = 1.5, .depth = 1};
constexpr Thermostat thermostat{.temperature = 2, .rate = 0.5};
constexpr std::size_t balls_in_wells = 1000;
constexpr double well_warm_up = 20;
/// Entering and leaving wells nearly cancel in the virial, so fewer would leave Z too uncertain.
constexpr std::uint64_t least_well_events = 5'000'000;
constexpr double well_allowance = 0.04;

/// As in DynamO's test of shearing, which also gives the mean free time.
constexpr std::size_t sheared_balls = 1372;
constexpr double sheared_density = 0.5;
constexpr double sheared_restitution = 0.9;
constexpr double shear_warm_up = 85;
constexpr double shear_duration = 165;
constexpr double mean_free_time = 0.1132;
constexpr double shear_allowance = 0.02;

void print_row(const std::string& title, const Estimate& found, double published, double allowance,
               Reproduction& reproduction) {
    const double off = found.value / published - 1;
    print(fmt::format("{:<22} {:>9.4f} {:>7.4f} {:>9} {:>+8.2f}%  {}\n", title, found.value,
                      found.error.value_or(0), published, 100 * off,
                      reproduction.judge(std::abs(off) <= allowance)));
}

} // namespace

void compare_wells(Reproduction& reproduction) {
    print(fmt::format("{} spheres in square wells of range {}, at kT = {}\n"
                      "                        Measured   Error       Fit    Off by\n",
                      with_commas(balls_in_wells), square_well.range, thermostat.temperature));
    for (const auto [density, compressibility, energy] : well_states) {
        formats::Scene<3> scene = make::make_gas<3>({.balls = balls_in_wells,
                                                     .packing = density * sphere_volume,
                                                     .periodic = true,
                                                     .seed = reproduction.seed});
        scene.world.well = square_well;
        scene.world.thermostat = thermostat;
        scene.world.seed = static_cast<std::uint32_t>(reproduction.seed);
        formats::LiveScene<3> live(std::move(scene));
        World3& world = live.world();
        world.advance(well_warm_up);
        const CollisionCounts counts = world.collision_counts();
        const double rate = static_cast<double>(counts.ball + counts.well) / well_warm_up;
        const auto events =
            static_cast<double>(std::max(reproduction.collisions, least_well_events));
        const measure::Averages averages = measured(world, events / rate).averages(world);
        print_row(fmt::format("Z at density {}", density),
                  averages.compressibility.value_or(Estimate{}), compressibility, well_allowance,
                  reproduction);
        print_row(fmt::format("Energy at density {}", density),
                  averages.well_energy.value_or(Estimate{}), energy, well_allowance, reproduction);
    }
}

void compare_shear(Reproduction& reproduction) {
    print(fmt::format("{} spheres at density {} and restitution {}, sheared at a rate of 1\n"
                      "                        Measured   Error    DynamO    Off by\n",
                      with_commas(sheared_balls), sheared_density, sheared_restitution));
    formats::Scene<3> scene = make::make_gas<3>({.balls = sheared_balls,
                                                 .packing = sheared_density * sphere_volume,
                                                 .periodic = true,
                                                 .seed = reproduction.seed,
                                                 .lattice = make::lattice_named("fcc", 3)});
    scene.world.restitution = sheared_restitution;
    if (scene.world.box) scene.world.box->shear_rate = 1;
    formats::LiveScene<3> live(std::move(scene));
    World3& world = live.world();
    world.advance(shear_warm_up);
    const Estimate rate =
        measured(world, shear_duration).averages(world).collision_rate.value_or(Estimate{});
    print_row("Mean free time",
              {1 / rate.value, rate.error.value_or(0) / (rate.value * rate.value)}, mean_free_time,
              shear_allowance, reproduction);
}

} // namespace carom::cli
