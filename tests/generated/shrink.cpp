#include "generated/trial.hpp"

namespace carom::test {

template <int D> Trial<D> shrink(Trial<D> trial, decltype(find_fault<D>)* judge) {
    const auto law_of = [judge](const Trial<D>& tried) {
        const std::string fault = judge(tried).value_or("");
        return fault.substr(0, fault.find(':'));
    };
    const std::string law = law_of(trial);
    const auto keep_if_it_fails = [&](const auto& change) {
        Trial<D> simpler = trial;
        change(simpler);
        const bool fails = law_of(simpler) == law;
        if (fails) trial = simpler;
        return fails;
    };
    const auto thin_out = [&](const auto& list_of) {
        bool any = false;
        for (auto item = std::ssize(list_of(trial)) - 1; item >= 0; --item) {
            any |= keep_if_it_fails(
                [&](Trial<D>& own) { list_of(own).erase(list_of(own).begin() + item); });
        }
        return any;
    };
    for (bool shrunk = !law.empty(); shrunk;) {
        shrunk =
            trial.duration > 1e-3 && keep_if_it_fails([](Trial<D>& own) { own.duration /= 2; });
        shrunk |= thin_out([](Trial<D> & own) -> auto& { return own.edits; });
        shrunk |= thin_out([](Trial<D> & own) -> auto& { return own.balls; });
        shrunk |= thin_out([](Trial<D> & own) -> auto& { return own.world.obstacles; });
        shrunk |= thin_out([](Trial<D> & own) -> auto& { return own.world.timeline; });
        shrunk |= thin_out([](Trial<D> & own) -> auto& { return own.world.materials; });
    }
    keep_if_it_fails([](Trial<D>& own) { own.world.friction = 0; });
    keep_if_it_fails([](Trial<D>& own) { own.world.attractors.clear(); });
    keep_if_it_fails([](Trial<D>& own) { own.world.drag = own.world.quadratic_drag = 0; });
    keep_if_it_fails([](Trial<D>& own) { own.world.sources.clear(); });
    keep_if_it_fails([](Trial<D>& own) { own.world.well.reset(); });
    keep_if_it_fails([](Trial<D>& own) { own.world.thermostat.reset(); });
    for (std::size_t i = 0; i < trial.world.obstacles.size(); ++i) {
        keep_if_it_fails([i](Trial<D>& own) { own.world.obstacles[i].oscillation.reset(); });
        keep_if_it_fails([i](Trial<D>& own) { own.world.obstacles[i].temperature.reset(); });
    }
    for (std::size_t ball = 0; ball < trial.balls.size(); ++ball) {
        keep_if_it_fails([ball](Trial<D>& own) { own.balls[ball].mass = 1; });
        keep_if_it_fails([ball](Trial<D>& own) { own.balls[ball].angular_velocity = {}; });
    }
    return trial;
}

template Trial<2> shrink(Trial<2>, decltype(find_fault<2>)*);
template Trial<3> shrink(Trial<3>, decltype(find_fault<3>)*);

} // namespace carom::test
