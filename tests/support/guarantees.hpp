// What holds of every world: the same bits at any frame rate, true previews and whole snapshots.
#pragma once

#include "support/events.hpp"
#include "support/snapshots.hpp"

namespace carom::test {

template <int D> Vec<D> place_on(const std::vector<Leg<D>>& legs, double time) {
    const auto next =
        std::find_if(legs.begin(), legs.end(), [&](const Leg<D>& leg) { return leg.time > time; });
    const Leg<D>& leg = *(next - 1);
    const double since = time - leg.time;
    return leg.position + leg.velocity * since + leg.acceleration * (since * since / 2);
}

/// `rebuilt` is how far a ball may stray in a world that was made from the durable part alone.
template <int D>
void expect_guarantees(const World<D>& start, double duration, double rebuilt = 1e-3) {
    const double end = start.time() + duration;
    const BallId ball = start.balls()[0];
    const std::vector<Leg<D>> legs = start.preview(ball, {.hits = 1000, .duration = duration});
    World<D> whole = start;
    whole.advance_to(end);
    for (const int frames : {7, 144}) {
        World<D> sliced = start;
        for (int frame = 1; frame < frames; ++frame) {
            sliced.advance_to(start.time() + duration * frame / frames);
            EXPECT_THAT(sliced.position(ball), IsNear(place_on(legs, sliced.time()), 1e-9))
                << sliced.time();
            if (frames == 7) sliced = World<D>::load(sliced.save());
        }
        sliced.advance_to(end);
        EXPECT_EQ(sliced.hash(), whole.hash()) << frames;
    }
    World<D> midway = start;
    midway.advance(duration * 0.37);
    World<D> later = World<D>::load(saved_by_another_revision(midway, ""));
    EXPECT_EQ(later.joints(), midway.joints());
    later.advance_to(end);
    for (const BallId one : whole.balls())
        EXPECT_THAT(later.position(one), IsNear(whole.position(one), rebuilt));
}

/// The field of the error that `call` throws.
std::string refused_field(const auto& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.field();
    }
    return "nothing";
}

} // namespace carom::test
