// A hopper of grains in carom and in LIGGGHTS, which is made so stiff that its grains overlap as
// carom's do.
#include "hopper.hpp"
#include "core/vector_math.hpp"
#include "measure.hpp"
#include "table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <random>

namespace carom::bench::hopper {
namespace {

/// About 10,000 are left halfway through the time that counts.
constexpr std::size_t grains_at_first = 11'700;
constexpr double seconds_to_settle = 1;
constexpr double seconds_timed = 2;
constexpr int frames_timed = 8;

/// A loose lattice of grains that are about to fall.
Grains loose_grains() {
    constexpr double spacing = 2.04 * greatest_radius;
    constexpr int reach = static_cast<int>(tube_radius / spacing) + 1;
    std::mt19937 random(1); // NOLINT(*-msc*, bugprone-random-generator-seed): the same every time.
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
    };
    Grains grains;
    for (int layer = 1; grains.size() < grains_at_first; ++layer) {
        const double z = layer * spacing;
        const double room =
            std::min(tube_radius, hole_radius + z - greatest_radius) - greatest_radius;
        for (int i = -reach; i <= reach; ++i) {
            for (int j = -reach; j <= reach; ++j) {
                if (std::hypot(i, j) * spacing > room) continue;
                const double radius = between(least_radius, greatest_radius);
                grains.push_back(
                    {.position = {i * spacing, j * spacing, z},
                     .velocity = {between(-0.1, 0.1), between(-0.1, 0.1), 0},
                     .radius = radius,
                     .mass = density * 4 / 3 * std::numbers::pi * std::pow(radius, 3)});
            }
        }
    }
    grains.resize(grains_at_first);
    return grains;
}

World3 empty_hopper() {
    constexpr double sink_radius = 1;
    WorldDef3 settings{.gravity = {0, 0, -gravity},
                       .restitution = restitution,
                       .friction = friction,
                       .rolling_resistance = rolling_resistance};
    settings.obstacles = {
        {.type = ObstacleType::lathe,
         .axis = {0, 0, 1},
         .points = {{hole_radius, 0, 0}, {tube_radius, cone_height, 0}, {tube_radius, height, 0}}},
        {.type = ObstacleType::pocket,
         .position = {0, 0, -drop - sink_radius},
         .radius = sink_radius,
         .removes = true}};
    return World3(settings);
}

Grains grains_of(const World3& world) {
    Grains grains;
    for (const BallId ball : world.balls()) {
        if (world.position(ball).z > -drop) grains.push_back(world.ball(ball));
    }
    return grains;
}

Flow in_carom(World3& world) {
    Flow flow;
    for (int frame = 0; frame < frames_timed; ++frame) {
        const double start = cpu_seconds();
        world.advance(seconds_timed / frames_timed);
        flow.cpu_seconds += cpu_seconds() - start;
        flow.frames.push_back(grains_of(world));
    }
    return flow;
}

/// In radii of the smaller grain.
struct Overlap {
    double mean = 0; ///< Of the pairs that overlap at all.
    double worst = 0;
};

Overlap overlap_in(const std::vector<Grains>& frames) {
    Overlap overlap;
    double pairs = 0;
    for (Grains grains : frames) {
        std::ranges::sort(grains, {}, [](const BallDef3& grain) { return grain.position.z; });
        for (auto a = grains.begin(); a != grains.end(); ++a) {
            const double top = a->position.z + 2 * greatest_radius;
            for (auto b = a + 1; b != grains.end() && b->position.z < top; ++b) {
                const double depth =
                    (a->radius + b->radius - detail::length(a->position - b->position)) /
                    std::min(a->radius, b->radius);
                if (depth <= 0) continue;
                overlap.mean += (depth - overlap.mean) / ++pairs;
                overlap.worst = std::max(overlap.worst, depth);
            }
        }
    }
    return overlap;
}

/// By Hertz's law the overlap goes as the modulus to the power -2/3.
Stiffness stiffness_for(double overlap, const std::string& program, const Grains& start) {
    constexpr double seconds_of_trial = 0.2;
    Stiffness stiffness{.modulus = 3e8};
    for (int trial = 0; trial < 2; ++trial) {
        const Flow flow = in_liggghts(program, start, stiffness, seconds_of_trial, 4);
        const double ratio = overlap_in(flow.frames).mean / overlap;
        stiffness.modulus *= std::pow(ratio, 1.5);
        if (std::abs(ratio - 1) < 0.25) break;
    }
    return stiffness;
}

void print_row(const std::string& engine, const Flow& flow, const Grains& start, const Flow& ours) {
    const auto held = [](const Grains& grains) {
        return std::ranges::count_if(grains,
                                     [](const BallDef3& grain) { return grain.position.z > 0; });
    };
    const Overlap overlap = overlap_in(flow.frames);
    fmt::print("| {} | {} | {:.1f} | {:.1f} | {} | {:.0f} | {:.2g} | {:.2g} |\n", engine,
               with_commas(static_cast<std::size_t>(held(flow.frames[frames_timed / 2 - 1]))),
               flow.cpu_seconds / seconds_timed, flow.cpu_seconds / ours.cpu_seconds,
               &flow == &ours ? "" : "10",
               static_cast<double>(held(start) - held(flow.frames.back())) / seconds_timed,
               overlap.mean, overlap.worst);
    std::fflush(stdout);
}

void run(const std::vector<std::string>& programs) {
    print_head({"Engine", "Grains halfway", "CPU s a second", "Times carom's", "Target",
                "Flow, grains a second", "Mean overlap", "Worst overlap"});
    World3 world = empty_hopper();
    for (const BallDef3& grain : loose_grains()) world.add_ball(grain);
    world.advance(seconds_to_settle);
    const Grains start = grains_of(world);
    const Flow ours = in_carom(world);
    print_row("carom", ours, start, ours);
    for (const std::string& program : programs) {
        const Stiffness stiffness = stiffness_for(overlap_in(ours.frames).mean, program, start);
        print_row(fmt::format("LIGGGHTS, {:.0f} MPa, steps of {:.1f} µs", stiffness.modulus / 1e6,
                              stiffness.time_step() * 1e6),
                  in_liggghts(program, start, stiffness, seconds_timed, frames_timed), start, ours);
    }
}

} // namespace
} // namespace carom::bench::hopper

int main(int argc, char** argv) {
    try {
        carom::bench::hopper::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\nusage: bench-hopper [LIGGGHTS_PROGRAM...]\n", error.what());
        return 1;
    }
}
