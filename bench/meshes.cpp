// What the size of a mesh costs, and what it costs to tilt a board in each frame.
#include "measure.hpp"
#include "support/levels.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

namespace carom::bench {
namespace {

/// A closed sphere of radius 10 with gentle waves, and 4 `rings`^2 triangles.
ObstacleDef3 globe(int rings) {
    return test::sheet(2 * rings, rings, [&](int column, int row) {
        const double turn = std::numbers::pi * (column % (2 * rings)) / rings;
        const double tilt = std::numbers::pi * row / rings;
        const Vec3 way{std::sin(tilt) * std::cos(turn), std::cos(tilt),
                       std::sin(tilt) * std::sin(turn)};
        return way * (10 + 0.3 * std::sin(9 * way.x) * std::sin(7 * way.y));
    });
}

void measure_building() {
    const ObstacleDef3 mesh = globe(500);
    const double start = cpu_seconds();
    World3 world({.obstacles = {mesh}});
    world.add_ball({.velocity = {1, 2, 3}, .radius = 0.1});
    world.advance(1, {.max_collisions = 1});
    const double built = cpu_seconds();
    constexpr int copies = 1000;
    World3 copy;
    for (int i = 0; i < copies; ++i) copy = world;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{} triangles are ready in {:.2f} s. The process has used at most {} MB. A copy of "
               "the world takes {:.1f} µs.\n\n",
               mesh.triangles.size(), built - start, usage.ru_maxrss / 1000,
               (cpu_seconds() - built) / copies * 1e6);
}

void measure_collisions() {
    const std::array meshes{globe(50), globe(158), globe(500)};
    fmt::print("| Radius | µs a collision with 10,000 triangles | 100,000 | 1,000,000 | Ratios "
               "|\n|---|---|---|---|---|\n");
    for (const double radius : {0.01, 0.1, 0.5}) {
        std::array<std::vector<double>, 3> times;
        for (int turn = 0; turn < repeats; ++turn) {
            for (std::size_t i = 0; i < meshes.size(); ++i) {
                World3 world({.obstacles = {meshes[i]}});
                world.add_ball({.velocity = {1, 2, 3 + turn}, .radius = radius});
                times[i].push_back(seconds_per_collision(world, 20'000) * 1e6);
            }
        }
        const std::array costs{median(times[0]), median(times[1]), median(times[2])};
        fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {:.2f}, {:.2f} |\n", radius, costs[0],
                   costs[1], costs[2], costs[1] / costs[0], costs[2] / costs[1]);
    }
}

/// A floor, and 59 walls on a grid of 10 by 10 whose rim they close.
std::vector<ObstacleDef3> board_of(ObstacleType type) {
    std::vector<ObstacleDef3> board;
    const auto add_wall = [&](Vec3 middle, Vec3 half) {
        board.push_back(type == ObstacleType::chain
                            ? ObstacleDef3{.type = type,
                                           .radius = 0.1,
                                           .points = {middle - half, middle + half}}
                            : ObstacleDef3{.type = type,
                                           .position = middle,
                                           .size = half * 2 + Vec3{0.2, 0.5, 0.2}});
    };
    board.push_back(
        type == ObstacleType::chain
            ? ObstacleDef3{.type = ObstacleType::plane, .normal = {0, 1, 0}}
            : ObstacleDef3{.type = type, .position = {0, -0.5, 0}, .size = {11, 1, 11}});
    for (const double side : {-5, 5}) {
        add_wall({side, 0.25, 0}, {0, 0, 5});
        add_wall({0, 0.25, side}, {5, 0, 0});
    }
    test::Random random(1);
    while (board.size() < 60) {
        const Vec3 corner{std::floor(random.between(-4, 5)), 0.25,
                          std::floor(random.between(-4, 5))};
        const Vec3 half = random.chance(0.5) ? Vec3{0.5, 0, 0} : Vec3{0, 0, 0.5};
        add_wall(corner + half, half);
    }
    return board;
}

/// The blocks as one obstacle.
ObstacleDef3 as_mesh(const std::vector<ObstacleDef3>& blocks) {
    ObstacleDef3 mesh{.type = ObstacleType::mesh};
    for (const ObstacleDef3& block : blocks) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (unsigned corner = 0; corner < 8; ++corner) {
            Vec3 place = block.position;
            for (int axis = 0; axis < 3; ++axis)
                place[axis] += block.size[axis] * ((corner >> axis & 1U) - 0.5);
            mesh.vertices.push_back(place);
        }
        for (const auto [a, b, c] : {Triangle{1, 2, 4}, Triangle{2, 4, 1}, Triangle{4, 1, 2}}) {
            for (const std::uint32_t base : {first, first + c}) {
                mesh.triangles.push_back({base, base + a, base + a + b});
                mesh.triangles.push_back({base, base + a + b, base + b});
            }
        }
    }
    return mesh;
}

void measure_board(const char* name, const std::vector<ObstacleDef3>& board) {
    constexpr int frames = 1200;
    std::vector<double> times;
    for (int turn = 0; turn < repeats; ++turn) {
        World3 world(
            {.gravity = {0, -test::g, 0}, .restitution = 0.3, .friction = 0.4, .obstacles = board});
        for (int i = 0; i < 20; ++i) {
            const int row = i / 5;
            world.add_ball({.position = {i % 5 * 2 - 4.5, 0.25, row * 2 - 3.5}, .radius = 0.25});
        }
        const std::vector<ObstacleId> parts = world.obstacles();
        const double start = cpu_seconds();
        for (int frame = 0; frame < frames; ++frame) {
            const Vec3 spin{0.2 * std::cos(1.3 * world.time()), 0,
                            0.2 * std::cos(0.9 * world.time())};
            for (const ObstacleId part : parts)
                world.set_motion(part, {.angular_velocity = spin, .pivot = Vec3{}});
            world.advance(1.0 / 60);
        }
        times.push_back((cpu_seconds() - start) / frames * 1e3);
    }
    fmt::print("| {} | {:.3f} |\n", name, median(times));
}

} // namespace
} // namespace carom::bench

int main() {
    using namespace carom::bench;
    measure_building();
    measure_collisions();
    fmt::print("\n| Board | CPU ms a frame |\n|---|---|\n");
    measure_board("A plane and 59 chains", board_of(carom::ObstacleType::chain));
    measure_board("60 blocks", board_of(carom::ObstacleType::block));
    measure_board("Those blocks as one mesh", {as_mesh(board_of(carom::ObstacleType::block))});
}
