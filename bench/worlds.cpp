// What a collision costs in a gas with one thing changed, over its cost in the plain gas.
#include "choice.hpp"
#include "make/gas.hpp"
#include "measure.hpp"
#include "support/scenes.hpp"
#include "table.hpp"

#include <fmt/format.h>

namespace carom::bench {
namespace {

constexpr std::size_t ball_count = 10'000;
constexpr double radius = 0.5;
constexpr std::uint64_t collisions_in_a_turn = 50'000;
constexpr int turns = 9;

template <int D> using Gas = test::TestScene<D>;

template <int D> double side_of(const Gas<D>& gas) {
    return gas.world.box->max.x - gas.world.box->min.x;
}

template <int D> Vec<D> centre_of(const Gas<D>& gas) {
    return (gas.world.box->min + gas.world.box->max) / 2;
}

template <int D> void remove_balls_in_obstacles(Gas<D>& gas) {
    const World<D> empty(gas.world);
    std::erase_if(gas.balls, [&](const BallDef<D>& ball) {
        return std::ranges::any_of(empty.overlapping(ball.position, ball.radius),
                                   [](const Thing& thing) { return thing.kind == Kind::obstacle; });
    });
}

template <int D> void add_peg(Gas<D>& gas) {
    gas.world.obstacles = {{.position = centre_of(gas), .radius = 2 * radius}};
}

/// Hills along the floor, as a level's outline is.
void add_ground(Gas<2>& gas) {
    ObstacleDef2 ground{.type = ObstacleType::chain};
    for (int i = 0; i <= 1000; ++i) {
        const double along = i / 1000.0;
        const double height = 0.06 + 0.03 * std::sin(20 * along) + 0.01 * std::sin(90 * along);
        ground.points.push_back(gas.world.box->min + Vec2{along, height} * side_of(gas));
    }
    const World2 empty({.obstacles = {ground}});
    std::erase_if(gas.balls, [&](const BallDef2& ball) {
        return empty.cast({ball.position, {0, 1}});
    });
    gas.world.obstacles = {ground};
}

/// Each is as long as a ball is wide, so nearly every ball has one near it.
template <int D> void scatter_segments(Gas<D>& gas) {
    test::Random random(1);
    for (int i = 0; i < 1000; ++i) {
        Vec<D> middle = gas.world.box->min;
        for (int axis = 0; axis < D; ++axis) middle[axis] += random.between(2, side_of(gas) - 2);
        const Vec<D> half = random.direction<D>() * radius;
        gas.world.obstacles.push_back(
            {.type = ObstacleType::chain, .points = {middle - half, middle + half}});
    }
}

/// A fall through the box gives a ball 2 kT, so the gas settles to be thicker at the bottom.
template <int D> void add_gravity(Gas<D>& gas) { gas.world.gravity.y = -2 / side_of(gas); }

template <int D> void add_giant(Gas<D>& gas) {
    constexpr double scale = 30;
    const BallDef<D> giant{
        .position = centre_of(gas), .radius = scale * radius, .mass = std::pow(scale, D)};
    std::erase_if(gas.balls, [&](const BallDef<D>& ball) {
        const Vec<D> apart = ball.position - giant.position;
        return std::sqrt(dot(apart, apart)) < giant.radius + radius;
    });
    gas.balls.push_back(giant);
}

template <int D> void add_balloon(Gas<D>& gas) {
    add_gravity(gas);
    gas.balls[gas.balls.size() / 2].gravity_scale = -1;
}

template <int D> struct Variant {
    const char* name;
    void (*change)(Gas<D>&);
    double target;
    int unmeasured_turns = 2;
};

template <int D> std::vector<Variant<D>> variants() {
    std::vector<Variant<D>> list{{"One peg", add_peg<D>, 1.15}};
    if constexpr (D == 2) list.push_back({"1,000 segments as hills", add_ground, 1.3});
    list.insert(list.end(),
                {{"1,000 segments, scattered", scatter_segments<D>, 1.3},
                 {"Gravity", add_gravity<D>, 1.3},
                 {"A giant, 30 times as large", add_giant<D>, 1.3},
                 {"One `gravity_scale`", add_balloon<D>, 1.3},
                 {"Restitution 0.99", [](Gas<D>& gas) { gas.world.restitution = 0.99; }, 1.3},
                 {"Friction 0.1", [](Gas<D>& gas) { gas.world.friction = 0.1; }, 1.3}});
    // By then it is in clumps, and some pairs have been in lasting contact.
    if constexpr (D == 2)
        list.push_back(
            {"Friction 0.3, cooled", [](Gas<D>& gas) { gas.world.friction = 0.3; }, 1.3, 20});
    return list;
}

template <int D> void compare(const Gas<D>& plain, const Variant<D>& variant) {
    Gas<D> changed = plain;
    variant.change(changed);
    remove_balls_in_obstacles(changed);
    std::array worlds{world_of(plain.world, plain.balls), world_of(changed.world, changed.balls)};
    for (World<D>& world : worlds)
        seconds_per_collision(world, variant.unmeasured_turns * collisions_in_a_turn);
    std::array<std::vector<double>, 2> costs;
    std::vector<double> ratios;
    for (int turn = 0; turn < turns; ++turn) {
        for (const int i : {0, 1})
            costs[i].push_back(1e9 * seconds_per_collision(worlds[i], collisions_in_a_turn));
        ratios.push_back(costs[1].back() / costs[0].back());
    }
    fmt::print("| {}D | {} | {:.0f} | {:.0f} | {:.2f} | {} |\n", D, variant.name, median(costs[0]),
               median(costs[1]), median(ratios), variant.target);
    std::fflush(stdout);
}

template <int D> void compare_all(Choice& choice) {
    // In 3D the giant needs a larger box.
    const std::size_t count = D == 2 ? ball_count : 5 * ball_count;
    Gas<D> plain;
    for (const Variant<D>& variant : variants<D>()) {
        if (!choice.wants(fmt::format("{}D {}", D, variant.name))) continue;
        if (plain.balls.empty()) {
            auto made = make::make_gas<D>({.balls = count, .packing = 0.3});
            plain = {made.world, std::move(made.balls)};
        }
        compare(plain, variant);
    }
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    carom::bench::Choice choice(argc, argv);
    carom::bench::print_head(
        {"Space", "The gas has", "ns a collision, plain", "With it", "Ratio", "Target"});
    carom::bench::compare_all<2>(choice);
    carom::bench::compare_all<3>(choice);
    return choice.exit_code();
}
