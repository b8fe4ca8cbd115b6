#include "core/series.hpp"
#include "core/tolerances.hpp"
#include "validate/validate.hpp"

#include <carom/pool.hpp>

namespace carom {
namespace {

using namespace detail;

void validate_strike(const CueStrike& strike) {
    validate_not_negative("speed", strike.speed);
    validate_vector("direction", strike.direction);
    if (strike.direction == Vec2{}) refuse("direction", "must not be zero");
    validate_vector("tip", strike.tip);
    if (length(strike.tip) > miscue_limit + tolerance::miscue_round_off) {
        refuse("tip", "must be within half a radius of the centre, or the cue slips: a miscue");
    }
    if (!(strike.elevation >= 0 && strike.elevation <= std::numbers::pi / 2)) {
        refuse("elevation", "must lie between 0 and pi / 2 radians");
    }
    validate_positive("cue_mass", strike.cue_mass);
}

} // namespace

// An elastic impulse along the cue. The table takes its downward part.
BallDef2 struck(BallDef2 ball, const CueStrike& strike) {
    validate_strike(strike);
    validate<2>(ball, {});
    if (ball.pocketed) throw Error("a pocketed ball can't be struck");

    const double speed =
        2 * strike.speed / (1 + ball.mass / strike.cue_mass + squared(strike.tip) / ball.inertia);
    const auto [sine, cosine] = sine_and_cosine(strike.elevation);
    const Vec2 ahead = unit(strike.direction);
    const Vec3 left{0 - ahead.y, ahead.x, 0};
    const Vec3 up{ahead.x * sine, ahead.y * sine, cosine};

    ball.velocity = ahead * (speed * cosine);
    ball.angular_velocity =
        (up * strike.tip.x + left * strike.tip.y) * (speed / (ball.inertia * ball.radius));
    ball.asleep = false;
    return ball;
}

} // namespace carom
