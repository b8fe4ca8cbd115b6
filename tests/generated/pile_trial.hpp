#pragma once

#include "generated/trial.hpp"
#include "support/pile.hpp"

namespace carom::test {

/// A pile that is large enough to sleep and wake in parts, and is disturbed now and then.
template <int D> Trial<D> pile_trial(std::uint64_t seed) {
    Random random(seed);
    const double width = D == 2 ? random.between(12, 30) : random.between(6, 8);
    Trial<D> trial{pile<D>({200, width, random.between(0.2, 0.8), seed}), 7, {}, 10'000'000};
    trial.world.restitution = random.between(0, 0.7);
    constexpr std::array kinds{EditKind::push, EditKind::spin, EditKind::add_ball,
                               EditKind::remove_ball};
    for (int edit = 0; edit < 4; ++edit) {
        BallDef<D> ball{.radius = 0.4, .mass = random.log_between(0.1, 100)};
        for (int axis = 0; axis < D; ++axis) ball.position[axis] = random.between(1, width - 1);
        ball.position.y = trial.world.box->max.y - 1;
        ball.velocity.y = -random.log_between(10, 100);
        trial.edits.push_back({3.5 + 0.7 * edit, kinds[(seed + edit) % kinds.size()],
                               static_cast<std::size_t>(random.between(0, 200)),
                               random.direction<D>() * random.log_between(0.1, 10), ball});
    }
    return trial;
}

} // namespace carom::test
