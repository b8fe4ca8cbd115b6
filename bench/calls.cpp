// The C++ side of python_calls.py: bench-calls SNAPSHOT CALL COUNT prints the CPU seconds of a
// call.
#include "measure.hpp"

#include <fmt/format.h>

#include <fstream>
#include <iterator>
#include <string>

namespace {

using namespace carom;

/// Returns a negative time for a name that it does not know.
double seconds_for(World2& world, std::string_view name, long count) {
    const BallId ball = world.balls().front();
    const ObstacleId peg = world.obstacles().front();
    const World2 start = world;
    double seconds = -1;
    const auto offer = [&](std::string_view own_name, const auto& call) {
        if (own_name != name) return;
        const double began = bench::cpu_seconds();
        for (long i = 0; i < count; ++i) static_cast<void>(call());
        seconds = (bench::cpu_seconds() - began) / static_cast<double>(count);
    };
    std::vector<Vec2> positions(world.ball_count());
    offer("advance", [&] { return world.advance(1.0 / 60); });
    offer("advance, with hits",
          [&] { return world.advance(1.0 / 60, {.record = EventType::hit}); });
    offer("time", [&] { return world.time(); });
    offer("positions", [&] { world.positions(positions); });
    offer("events", [&] { return world.events(); });
    offer("position", [&] { return world.position(ball); });
    offer("ball", [&] { return world.ball(ball); });
    offer("set_velocity", [&] { world.set_velocity(ball, {1, 2}); });
    offer("set_ball", [&] {
        BallDef2 changed = world.ball(ball);
        changed.mass = 2;
        world.set_ball(ball, changed);
    });
    offer("add_ball, remove_ball", [&] {
        world.remove_ball(
            world.add_ball({.position = {15, 8}, .velocity = {1, 2}, .radius = 0.25}));
    });
    offer("set_motion", [&] { world.set_motion(peg, {.velocity = {0.5, 0}}); });
    offer("cast", [&] { return world.cast({.origin = {15, 4}, .direction = {-1, 0}}); });
    offer("overlapping", [&] { return world.overlapping({2, 2}, 1); });
    offer("copy", [&] { return World2(world); });
    offer("assign", [&] { world = start; });
    return seconds;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 4) throw Error("usage: bench-calls SNAPSHOT CALL COUNT; python_calls.py runs it");
    std::ifstream file(argv[1], std::ios::binary);
    const std::vector<std::uint8_t> snapshot(std::istreambuf_iterator<char>(file), {});
    World2 world = World2::load(snapshot);
    const double seconds = seconds_for(world, argv[2], std::stol(argv[3]));
    if (seconds < 0) throw Error(std::string("no call is named ") + argv[2]);
    fmt::print("{}\n", seconds);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
