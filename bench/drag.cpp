// What drag adds to a frame of 1,000 balls.
#include "board.hpp"
#include "choice.hpp"
#include "measure.hpp"
#include "table.hpp"

namespace carom::bench {
namespace {

/// Discs on a jittered lattice that covers `packing` of a square box, at about this speed.
test::TestScene<2> scattered(double packing, double speed) {
    constexpr int count = 1000;
    constexpr int columns = 32;
    constexpr double radius = 0.25;
    const double side = radius * std::sqrt(count * std::numbers::pi / packing);
    test::Random random(1);
    test::TestScene<2> scene{{.box = Box2{{0, 0}, {side, side}}}, {}};
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const Vec2 cell{i % columns + random.between(0.45, 0.55), row + 0.5};
        scene.balls.push_back({.position = cell * (side / columns),
                               .velocity = random.normal_vector<2>() * speed,
                               .radius = radius});
    }
    return scene;
}

test::TestScene<2> pile() {
    test::TestScene<2> scene = scattered(0.3, 1);
    scene.world.gravity = {0, -test::g};
    scene.world.restitution = 0.4;
    scene.world.friction = 0.3;
    return scene;
}

test::TestScene<2> table() {
    test::TestScene<2> scene = scattered(0.2, 4);
    scene.world.restitution = 0.9;
    scene.world.friction = 0.1;
    return scene;
}

test::TestScene<2> gas() { return scattered(0.3, 4); }

/// Microseconds, over the first `seconds`, with every position read.
double frame_cost(const test::TestScene<2>& scene, int seconds) {
    World2 world = world_of(scene.world, scene.balls);
    std::vector<Vec2> positions(scene.balls.size());
    world.advance(0);
    const double start = cpu_seconds();
    for (int frame = 0; frame < 60 * seconds; ++frame) {
        world.advance(1.0 / 60);
        world.positions(positions);
    }
    return 1e6 * (cpu_seconds() - start) / (60 * seconds);
}

void compare(const char* name, const test::TestScene<2>& plain, int seconds) {
    std::array scenes{plain, plain, plain, plain};
    scenes[1].world.drag = 0.1;
    scenes[2].world.drag = 0.5;
    scenes[3].world.quadratic_drag = 0.05;
    std::array<std::vector<double>, scenes.size()> costs;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (std::size_t i = 0; i < scenes.size(); ++i)
            costs[i].push_back(frame_cost(scenes[i], seconds));
    }
    fmt::print("| {} | {:.0f} |", name, median(costs[0]));
    for (std::size_t i = 1; i < scenes.size(); ++i)
        fmt::print(" {:.2f} |", median(costs[i]) / median(costs[0]));
    fmt::print("\n");
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    using namespace carom::bench;
    Choice choice(argc, argv);
    print_head(
        {"Scene", "µs a frame, with no drag", "`drag` 0.1", "`drag` 0.5", "`quadratic_drag` 0.05"});
    if (choice.wants("A falling pile")) compare("A falling pile", pile(), 4);
    if (choice.wants("A board")) compare("A board", board(1000, 0.5, 0.3), 4);
    if (choice.wants("A table")) compare("A table", table(), 2);
    if (choice.wants("An elastic gas")) compare("An elastic gas", gas(), 2);
    return choice.exit_code();
}
