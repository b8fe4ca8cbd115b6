// A 15-ball break played to rest, beside pooltool.
#include "measure.hpp"
#include "pool_peer.hpp"
#include "support/scenes.hpp"

#include <fmt/format.h>

#include <optional>

namespace carom::bench {
namespace {

constexpr int breaks = 20;

/// With `loose`, as pooltool racks: each ball lies anywhere in a room 0.1% wider than itself.
std::vector<BallDef2> break_of(bool loose, test::Random& random) {
    constexpr double slack = 1e-3;
    std::vector<BallDef2> balls = billiard_rack(Billiards::pool);
    const Vec2 apex = balls[1].position;
    for (std::size_t i = 1; loose && i < balls.size(); ++i) {
        balls[i].position += (balls[i].position - apex) * slack +
                             random.direction<2>() * random.between(0, slack * balls[i].radius);
    }
    balls[0].position.y = random.between(-0.3, 0.3);
    const Vec2 target = apex + Vec2{0, random.between(-0.005, 0.005)};
    balls[0] = struck(balls[0], {.speed = 6, .direction = target - balls[0].position});
    return balls;
}

/// As a search does it: each shot is played on a copy of the world, and the copy counts.
Played play(const std::vector<BallDef2>& balls) {
    constexpr int shots = 50;
    const World2 ready = world_of(billiard_table(Billiards::pool), balls);
    Played played;
    const double start = cpu_seconds();
    for (int shot = 0; shot < shots; ++shot) {
        World2 world = ready;
        world.advance(1000, {.until_rest = true});
        played.ball_collisions = static_cast<double>(world.collision_counts().ball);
    }
    played.seconds = (cpu_seconds() - start) / shots;
    return played;
}

void compare(bool loose, std::optional<Pooltool>& pooltool) {
    test::Random random(1);
    std::vector<double> own, own_hits, peer, peer_hits, ratios;
    for (int shot = 0; shot < breaks; ++shot) {
        const std::vector<BallDef2> balls = break_of(loose, random);
        const Played ours = play(balls);
        own.push_back(ours.seconds);
        own_hits.push_back(ours.ball_collisions);
        if (!pooltool) continue;
        pooltool->play(balls); // It compiles each function when it first needs it.
        const Played theirs = pooltool->play(balls);
        peer.push_back(theirs.seconds);
        peer_hits.push_back(theirs.ball_collisions);
        ratios.push_back(theirs.seconds / ours.seconds);
    }
    fmt::print("| {} | {:.3f} | {} |", loose ? "Loose" : "Touching", 1e3 * median(own),
               median(own_hits));
    if (!pooltool) return fmt::print(" | | | |\n");
    fmt::print(" {:.0f} | {} | {:.0f} | {:.0f} |\n", 1e3 * median(peer), median(peer_hits),
               median(ratios), *std::min_element(ratios.begin(), ratios.end()));
}

} // namespace
} // namespace carom::bench

int main(int count, char** arguments) try {
    using namespace carom::bench;
    if (count > 2) throw std::runtime_error("takes only the path of a Python that has pooltool");
    std::optional<Pooltool> pooltool;
    if (count == 2) pooltool.emplace(arguments[1]);
    fmt::print(
        "| Rack | carom (CPU ms) | Its hits | pooltool (CPU ms) | Its hits | Ratio | Lowest |\n"
        "|---|---|---|---|---|---|---|\n");
    for (const bool loose : {true, false}) compare(loose, pooltool);
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench-pool: %s\n", error.what());
    return 1;
}
