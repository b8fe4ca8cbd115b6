// What a preview of one hit costs, exact and with the other balls held still.
#include "choice.hpp"
#include "make/gas.hpp"
#include "measure.hpp"
#include "support/pile.hpp"
#include "table.hpp"

namespace carom::bench {
namespace {

double seconds_for(const World2& world, BallId ball, const PreviewOptions& options) {
    constexpr double least_seconds = 0.02;
    const double start = cpu_seconds();
    int times = 0;
    for (; cpu_seconds() - start < least_seconds; ++times) (void)world.preview(ball, options);
    return (cpu_seconds() - start) / times;
}

void print_row(const std::string& name, const World2& world, BallId ball) {
    std::array<std::vector<double>, 2> costs;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        for (const bool still : {false, true})
            costs[still].push_back(1e6 * seconds_for(world, ball, {.others_still = still}));
    }
    fmt::print("| {} | {} | {:.2f} | {:.1f} | {:.1f} |\n", name,
               with_commas(world.ball_count() - 1), world.preview(ball).back().time - world.time(),
               median(costs[0]), median(costs[1]));
    std::fflush(stdout);
}

/// A ball is shot from 10 m above the pile: down onto it, or across to the wall.
void shoot_over(Choice& choice, const char* pile, const World2& world) {
    constexpr double high_up = 80;
    const double top =
        high_up - world.cast({{10, high_up}, {0, -1}, 2}).value_or(CastHit2{}).distance - 2;
    for (const auto& [where, velocity] :
         {std::pair("Onto", Vec2{-2, -5}), std::pair("To a wall over", Vec2{-40, 0})}) {
        const std::string name = fmt::format("{} {} pile", where, pile);
        if (!choice.wants(name)) continue;
        World2 shot = world;
        const BallId ball =
            shot.add_ball({.position = {10, top + 10}, .velocity = velocity, .radius = 0.4});
        print_row(name, shot, ball);
    }
}

void piles(Choice& choice, int balls) {
    test::TestScene<2> scene = test::pile<2>({.balls = balls, .width = balls / 10.0});
    if (scene.world.box) scene.world.box->max.y = 100;
    World2 world = world_of(scene.world, scene.balls);
    world.advance(2.5);
    shoot_over(choice, "an awake", world);
    world.advance(30, {.until_rest = true});
    world.advance(1);
    shoot_over(choice, "a sleeping", world);
}

void gas(Choice& choice, std::size_t balls) {
    if (!choice.wants("In a gas")) return;
    const auto scene = make::make_gas<2>({.balls = balls + 1, .packing = 0.3});
    World2 world = world_of(scene.world, scene.balls);
    world.advance(1);
    print_row("In a gas", world, world.balls()[balls / 2]);
}

} // namespace
} // namespace carom::bench

int main(int argc, char** argv) {
    using namespace carom::bench;
    Choice choice(argc, argv);
    print_head(
        {"The ball goes", "Other balls", "Hit after (s)", "CPU µs, exact", "With `others_still`"});
    for (const int balls : {200, 10'000}) piles(choice, balls);
    for (const std::size_t balls : {1'000, 100'000}) gas(choice, balls);
    return choice.exit_code();
}
