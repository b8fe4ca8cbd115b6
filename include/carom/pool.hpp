// Billiards: tables, racks and the cue. Units are metres, kilograms, seconds and radians.
#pragma once

#include <carom/definitions.hpp>
#include <carom/error.hpp>
#include <carom/options.hpp>

#include <vector>

namespace carom {

/// Centred on the origin, with its length along x. The obstacles are the cushions, and then any
/// pockets. The box is the table's outer edge, which no ball reaches.
[[nodiscard]] WorldDef2 billiard_table(Billiards game);

/// The balls at rest before the first shot, which goes towards +x. The cue ball is first, then:
/// in pool, 1 to 15; in snooker, 15 reds, yellow, green, brown, blue, pink and black; in carom, the
/// other player's ball and the red.
[[nodiscard]] std::vector<BallDef2> billiard_rack(Billiards game);

/// In radii. A tip that is further from the centre slips off the ball.
inline constexpr double miscue_limit = 0.5;

/// The ball with the velocity and spin that the strike gives it from rest, for `World::set_ball`.
/// Throws for a miscue.
[[nodiscard]] BallDef2 struck(BallDef2 ball, const CueStrike& strike);

} // namespace carom
