// How far a chain with a heavy bob stretches, and what it costs.
#include "chain.hpp"

#include "measure.hpp"
#include "table.hpp"

#include <functional>

namespace carom::bench {
namespace {

Scene<2> chain_at(double degrees) {
    constexpr int links = 100;
    const double angle = degrees * std::numbers::pi / 180;
    Scene<2> scene{{.gravity = {0, -test::g}}, {}};
    for (int i = 1; i <= links; ++i) {
        scene.balls.push_back(
            {.position = Vec2{std::sin(angle), -std::cos(angle)} * (link_length * i),
             .radius = 0.04,
             .mass = i == links ? 1000.0 : 1});
    }
    return scene;
}

class CaromChain final : public Stepper<2> {
public:
    explicit CaromChain(const Scene<2>& scene) : world_(world_of(scene.world, scene.balls)) {
        const std::vector<BallId> balls = world_.balls();
        world_.add_joint({.type = JointType::rod, .a = balls[0], .anchor = Vec2{}});
        for (std::size_t i = 1; i < balls.size(); ++i)
            world_.add_joint({JointType::rod, balls[i - 1], balls[i]});
    }
    void frame(double duration, std::span<Vec2> positions) override {
        world_.advance(duration);
        world_.positions(positions);
    }

private:
    World2 world_;
};

void measure(const std::string& name,
             const std::function<std::unique_ptr<Stepper<2>>(const Scene<2>&)>& create) {
    constexpr int seconds = 5;
    fmt::print("| {} |", name);
    for (const double degrees : {30, 90}) {
        const Scene<2> scene = chain_at(degrees);
        std::vector<Vec2> places(scene.balls.size());
        const auto chain = create(scene);
        double longest = 0;
        const double start = cpu_seconds();
        for (int frame = 0; frame < 60 * seconds; ++frame) {
            chain->frame(1.0 / 60, places);
            double length = test::norm(places[0]);
            for (std::size_t i = 1; i < places.size(); ++i)
                length += test::norm(places[i] - places[i - 1]);
            longest = std::max(longest, length);
        }
        fmt::print(" {:.2g}% | {:.1f} |",
                   100 * (longest / (link_length * static_cast<double>(places.size())) - 1),
                   1e3 * (cpu_seconds() - start) / seconds);
    }
    fmt::print("\n");
}

} // namespace
} // namespace carom::bench

int main() {
    using namespace carom::bench;
    print_head({"Engine", "Stretch from 30°", "ms a second", "Stretch from level", "ms a second"});
    measure("carom", [](const Scene<2>& scene) { return std::make_unique<CaromChain>(scene); });
#ifdef CAROM_WITH_BOX2D_3
    for (const int steps : {1, 8, 64, 512}) {
        measure("Box2D v3 at " + with_commas(60 * steps) + " Hz",
                [steps](const Scene<2>& scene) { return chain_in_box2d_3(scene, steps); });
    }
#endif
}
