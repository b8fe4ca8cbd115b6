#include "contender.hpp"

#include "shapes/overlap.hpp"

namespace carom::bench {
namespace {

template <int D> class CaromStepper : public Contender<D> {
public:
    explicit CaromStepper(const Scene<D>& scene) : run(scene) {}
    void frame(double duration, std::span<Vec<D>> positions) override {
        run.world.advance(duration);
        run.world.positions(positions);
    }
    bool is_asleep() override { return run.world.asleep_count() == run.world.ball_count(); }

    test::Running<D> run;
};

class Carom2 final : public CaromStepper<2> {
public:
    using CaromStepper::CaromStepper;
    void velocities(std::span<Vec2> out) override {
        for (std::size_t i = 0; i < run.ids.size(); ++i) out[i] = run.world.velocity(run.ids[i]);
    }
    void launch(std::size_t ball, Vec2 position, Vec2 velocity) override {
        run.world.set_position(run.ids[ball], position);
        run.world.set_velocity(run.ids[ball], velocity);
    }
};

class Carom3 final : public CaromStepper<3> {
public:
    using CaromStepper::CaromStepper;
    void orientations(std::span<Quaternion> out) override { run.world.orientations(out); }
};

} // namespace

template <int D> std::unique_ptr<Contender<D>> in_carom(const Scene<D>& scene) {
    return std::make_unique<std::conditional_t<D == 2, Carom2, Carom3>>(scene);
}

template <int D> double worst_overlap(const Scene<D>& scene, std::span<const Vec<D>> positions) {
    std::vector<detail::Sphere<D>> spheres(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        spheres[i] = {positions[i], scene.balls[i].radius};
    }
    return detail::max_overlap<D>(spheres, scene.world.box, scene.world.obstacles);
}

template std::unique_ptr<Contender<2>> in_carom(const Scene<2>&);
template std::unique_ptr<Contender<3>> in_carom(const Scene<3>&);
template double worst_overlap(const Scene<2>&, std::span<const Vec2>);
template double worst_overlap(const Scene<3>&, std::span<const Vec3>);

} // namespace carom::bench
