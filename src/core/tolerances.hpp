// Every tolerance and limit that can change a result, with its scale and its reason. Constants
// that only change the speed are in schedule/search/tuning.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace carom::detail::tolerance {

/// Of the faster ball's speed. A pair that closes more slowly than this is not approaching. With a
/// plain test against zero, round-off keeps a slanted line of touching balls colliding for ever.
inline constexpr double round_off_speed = 1e-15;

/// Times an impulse may be repeated to remove the approach that its own round-off left.
inline constexpr int impulse_repeats = 4;

/// Radii. Things this near touch, whatever round-off says: a collision takes in such neighbours, a
/// ball that bounces no higher lies on its partner, and a segment reaches so far past its ends.
inline constexpr double touch_gap = 1e-9;

/// Radii. A ball that closes less than this between two collisions has made no progress.
inline constexpr double least_progress = 1e-6;

/// A run without progress that can end passes at most a few times sqrt(2 E M) of impulse through
/// one ball, for the energy E and the mass M of its balls. At this many times it is wedged.
inline constexpr double wedged_impulse = 64;

/// Collisions of one ball without progress, after which it is jammed whatever its impulse.
/// Galperin's balls at a mass ratio of 1e14 stay below it.
inline constexpr std::uint32_t longest_run = 1U << 25U;

/// A search looks this share beyond its horizon, so that round-off at the horizon hides nothing.
inline constexpr double horizon_slack = 1e-6;

/// Of a segment's length and distance from the origin. A seam this near to its end is its seam.
inline constexpr double weld = 1e-13;

// Seams between the pieces of a level.

/// The cosine of 12 degrees. A ball that lies on a surface takes a bend up to this as smooth. A
/// cylinder of 32 sides, as modelling programs make it, bends by 11.25.
inline constexpr double smooth_bend = 0.9781;
/// Radii. A ball that lies on a mesh passes over the triangles that it would sink into by less.
/// Coordinates in floats are as rough as this a hundred radii from the origin. More would let a
/// ball gain energy on a fine curve, since it is lifted by as much at each tick.
inline constexpr double flush = 1e-5;
/// Of its length. A triangle that is thinner is only its edges.
inline constexpr double sliver = 1e-10;
/// Radii. A ball that is deeper than this in a one-way obstacle is passing through it. A shift can
/// take one in by twice the `slop`.
inline constexpr double one_way_depth = 0.0045;

/// A lone ball that rolls steadily on a triangle takes ticks this many times as long. Under rolling
/// resistance, only while its spin changes by less than the share before its next edge or tick.
inline constexpr double coasting_ticks = 64;
inline constexpr double coasting_change = 0.25;
/// Radii. It goes on this far past an edge, or for a tick, and is then over the face of the next
/// triangle if that bends away by less than 6 degrees.
inline constexpr double coasting_overshoot = 0.1;

// Orientations.

/// How far the length of a given quaternion may be from 1, as that of one typed with few digits is.
inline constexpr double quaternion_slack = 0.01;
/// Radians. In one step a ball whose spin swerves turns by at most the first, and the change of its
/// spin adds at most the second. The error is then below 1e-6 for each.
inline constexpr double turn_step = 1.5;
inline constexpr double turn_change = 0.04;
inline constexpr double most_turn_steps = 1 << 14;
/// Radians. A larger sum of turns would lose digits.
inline constexpr double most_added_turn = 64;

// Meetings that are found in steps.

/// Radii. A step may sink a pair that is not closing by this much. It is below `touch_gap`, so
/// that a ball that lies on a flipper comes to rest on it.
inline constexpr double step_depth = 1e-10;
/// Of that depth. A gap below this is closed.
inline constexpr double step_round_off = 1e-6;
/// Of the speeds or lengths involved. Turning a vector or summing a path rounds by this much.
inline constexpr double long_round_off = 4e-15;
/// Only a pair that grazes at exactly no gap for a whole interval takes more than a few dozen.
inline constexpr int most_steps = 1 << 18;
/// Of the lengths involved. A ray is this wide against a chain that has no thickness.
inline constexpr double ray_width = 1e-14;

// Obstacles that move, balls that grow, and bumpers.

/// Radians that an obstacle turns before its pieces are placed again.
inline constexpr double interval_angle = 0.25;
/// One that slides is placed again after its own size, and then after this many times as far each
/// time, so that one that flies off soon costs nothing. In a periodic box, after `interval_period`.
inline constexpr double interval_growth = 1.25;
inline constexpr double interval_period = 0.125;
/// A radius changes by this factor in one leg.
inline constexpr double growth_leg = 1.25;
/// Kicks. A bumper sends no ball off faster than this, or one in a box would gain without bound.
inline constexpr double kick_ceiling = 16;
/// Radii. A ball that is driven into `storm_bounces` times in a row, with no more room than this,
/// stops bouncing. It would otherwise reach any speed before the gap closed.
inline constexpr double squeeze = 1e-3;
/// Collisions without progress after which a ball that is driven into is pinched.
inline constexpr std::uint32_t pinch_run = 64;
/// Radii. An island with no room is crushed when a pair has sunk this far, and any at the second.
inline constexpr double crush_depth = 0.08;
inline constexpr double deepest_crush = 0.5;
/// Half radii. A ball that is buried in a solid is put no further away than this.
inline constexpr int eviction_steps = 4096;

/// Radians. An obstacle that oscillates goes no further in a tick of the balls that lie on it.
inline constexpr double shake_turn = 0.05;

// Sources, wells and shear.

/// A source tries this many places in a turn.
inline constexpr int pour_tries = 32;
/// Radii. A pair that is pressed against the edge of its well hops at least this far from it.
inline constexpr double well_hop = 1e-5;
/// A well's range exceeds 1 by at least this, so that its edge can be told from the core.
inline constexpr double least_well = 1e-6;
/// Radii, times the range of a well. With wells or shear a period is at least this long, so that a
/// pair meets in one image at a time.
inline constexpr double least_period = 5;

// Simultaneous impacts.

/// Surfaces whose normals differ by less than this, as at a seam, act on a ball as one.
inline constexpr double same_normal = 1e-7;
/// Of the fastest approach in a round. A slower one may be round-off, and waits for a later round.
inline constexpr double simultaneous_speed = 1e-9;
/// The `lossiness` of one ball's hits at one instant, after which its cluster has collapsed.
inline constexpr float collapse_loss = 256;
/// Shared impulses are refined down to round-off, for at most this many sweeps.
inline constexpr int shared_sweeps = 2000;

// Curved paths.

/// Times `path_tolerance`. A leg of the duration l under the jerk j strays by j l^2 / 24 of its
/// speed. One that stands alone, with no second to make up for it, strays twice as far. Both values
/// leave a margin.
inline constexpr double paired_leg = 20;
inline constexpr double single_leg = 10;
/// Times the fourth root of `path_tolerance`, over the fastest rate at which the forces change: the
/// longest step of the integrator.
inline constexpr double longest_step = 1.5;
/// Of the time that friction would take to turn a ball round. No step is longer.
inline constexpr double braking_step = 0.25;
/// Radii, times `path_tolerance`. A ball that has no further to go than this stops.
inline constexpr double last_way = 0.01;
/// Of the deceleration. A force across the path that is weaker does not bend it.
inline constexpr double straight_force = 1e-12;
/// Radii. A ball that would bob about a zone's edge by less than this floats on it, until it is
/// twice as far away. Its crossings would otherwise follow each other ever faster.
inline constexpr double afloat = 1e-4;
/// Of a speed that sets a limit. A ball that is this near has reached it.
inline constexpr double speed_slack = 1e-9;

// Joints, hinges and sliders.

/// Times the root of `path_tolerance`: the radians that a swing or a spring takes in a tick, and
/// the share by which drag changes a speed, or anything that of a hinge or a slider.
inline constexpr double tick_turn = 1.2;
/// The most that any rod turns in a tick, and the most that damping takes of a speed.
inline constexpr double widest_turn = 0.1;
/// The stiffness on a ball times the squared tick, over its mass, that ticks are chosen for. Ticks
/// are unstable above 2. At twice this value, the ball counts as heavier.
inline constexpr double stiff_tick = 0.5;
/// No mechanism takes ticks shorter than both this share of what its balls would take, and its
/// square times the tick where nothing moves.
inline constexpr double finest_tick = 1.0 / 16;
/// Ticks of one length keep the energy. So a mechanism takes this share of what it needs, and keeps
/// that until it is too long, or the second share of what it needs.
inline constexpr double tick_taken = 0.7;
inline constexpr double tick_outgrown = 0.2;
/// A rod gives by this share of what its impulse would move its ends. So joints that repeat or
/// contradict each other still have a solution.
inline constexpr double joint_compliance = 1e-10;
/// A joint repeats others if they leave it less than this share of its effect.
inline constexpr double repeated_joint = 1e-8;
/// Of the speeds of an island. Its joints are solved to this, in at most so many rounds.
inline constexpr double joint_change = 1e-9;
inline constexpr int joint_rounds = 40;
/// Rounds in which all ropes that would push go slack at once. That can cycle, and one by one
/// can't.
inline constexpr int quick_joint_rounds = 8;
/// Of its length. A rod that is further out than this and its swing explain is shifted back.
inline constexpr double joint_slop = 1e-6;
/// No hit by what can't be stopped makes a joined ball more than this many times as fast.
inline constexpr double most_leverage = 10;
/// Of its length. What has forced a rope or a rod this far from it gives way.
inline constexpr double torn_joint = 0.01;
/// Radii. A rope that is slacker has stopped holding.
inline constexpr double rope_slack = 1e-3;
/// Of its size. A hinge or a slider counts as at least as fast as it would get over this way.
inline constexpr double mount_way = 0.01;
/// With more contacts, an island with a mechanism is swept like any pile, with this `sweep_work`.
inline constexpr std::size_t precise_linked_contacts = 16;
inline constexpr double linked_sweep_work = 4096;
/// If it needs precision, one of n contacts gets this over n passes, and at least the second.
inline constexpr double linked_pass_work = 25600;
inline constexpr int fewest_linked_passes = 12;

// Cloth.

/// Of its speed. A ball that slips more slowly than this is rolling.
inline constexpr double rolling_slip = 1e-14;
/// Radii. Nothing is stacked on cloth, so a lasting contact can shift all of its overlap at once.
inline constexpr double slop_on_cloth = 1e-10;
/// The default threshold speed, in sqrt(r g): 0.5 mm/s for pool balls.
inline constexpr double threshold_on_cloth = 1e-3;
/// Radii. A tip that was scaled to the miscue limit may lie this far beyond it.
inline constexpr double miscue_round_off = 1e-12;

// Lasting contacts. "Radii" are those of a pair's smaller ball.

/// The tick and the threshold speed under an acceleration g, in sqrt(r / g) and sqrt(r g) for the
/// smallest radius r. At r = 0.25 and g = 9.81 they are 1/150 s and 0.5 m/s.
inline constexpr double tick_under_gravity = 0.0418;
inline constexpr double threshold_under_gravity = 0.32;
/// The same without gravity, in r / v and v for the speed v.
inline constexpr double tick_without_gravity = 0.1;
inline constexpr double threshold_without_gravity = 0.01;
/// Radii in a unit of time. It stands for v where nothing moves, and makes the tick 1/150.
inline constexpr double idle_pace = 15;
/// An island shares the ticks of others that are up to this much longer or shorter than its own.
inline constexpr double tick_above = 1.1;
inline constexpr double tick_below = 1.5;

/// Times 1 - e: the share of the threshold at which a contact begins. A contact then absorbs at
/// least the second share, which gravity gives in a tick.
inline constexpr double loss_weight = 2;
inline constexpr double least_absorbed = 0.15;
/// Ticks. A slow, inelastic pair enters a contact if both of its balls bounced this recently.
inline constexpr double recent_bounce = 30;
/// A ball is in a storm, and its pairs enter contacts at any speed, once this much `lossiness` has
/// come in bounces that each followed within `quick_bounce` ticks.
inline constexpr std::uint8_t storm_bounces = 12;
inline constexpr double quick_bounce = 0.25;
/// The solver takes over a storm after this many of its collisions, plus this share of the awake
/// contacts, which is when the collisions have cost as much as it does.
inline constexpr double storm_collisions = 32;
inline constexpr double storm_share = 0.25;
/// Of the threshold speed. A large pile that is this fast in the mean when it has a storm is in
/// haste. An ordinary fall stays below it, and there shorter ticks would cost more than they save.
inline constexpr double violent_speed = 50;
/// Each storm then makes its ticks this many times shorter, up to the second, and each tick keeps
/// the third share of that haste. Its threshold speed grows with the haste to the power of 1.5. At
/// the power of 2, overlaps would be three times as deep.
inline constexpr double haste_step = 4;
inline constexpr double most_haste = 8;
inline constexpr double haste_kept = 0.97;

/// Radii. A pair in contact lets go at this gap, which a slow one does not cross in a default tick.
inline constexpr double margin = 0.05;
/// Radii. An overlap deeper than `slop` is shifted back towards `rest_depth`, by a share of the
/// difference and at most `largest_shift` in a tick. Shifting to zero would make piles chatter.
inline constexpr double slop = 0.0015;
inline constexpr double rest_depth = 0.001;
inline constexpr double shift_share = 0.5;
inline constexpr double largest_shift = 0.028;
/// Of the last tick's shift, which the next starts from. A tall pile sinks as a whole, and without
/// this takes seconds to recover. At 1 it is unstable.
inline constexpr double shift_memory = 0.85;
/// Radii. A pair in contact that sinks this much further between two ticks collides, however
/// slowly.
inline constexpr double guard = 0.02;
/// Radii. An overlap up to this that a pair was given, by rounded coordinates, is left alone.
inline constexpr double given_overlap = 0.0501;
/// Of gravity. A touching pair whose normal takes more than this is a support, and enters a contact
/// as soon as one of its balls does, so that a stack stands from its first tick.
inline constexpr double support = 0.01;

/// Of the threshold speed. The solver stops when a sweep changes no velocity by more.
inline constexpr double solver_change = 2e-4;
/// Of the fastest speed in an island. Its floats can't do better.
inline constexpr double solver_round_off = 1e-6;
/// An island gets `sweep_work` over its contacts in sweeps, within these bounds.
inline constexpr int fewest_sweeps = 12;
inline constexpr int most_sweeps = 256;
inline constexpr double sweep_work = 16384;
/// An island whose contacts are all new has no warm start, and gets this many times the sweeps.
inline constexpr double cold_sweeps = 8;
/// It gets up to `rough_sweeps` while a sweep changes a velocity by more than this share of the
/// threshold speed. Piles without friction need them all, and fewer up to `firm_friction`.
inline constexpr double firm_friction = 0.4;
inline constexpr double rough_change = 0.01;
inline constexpr int rough_sweeps = 64;
/// Radii. Shifting stops at this change.
inline constexpr float shift_change = 2e-5F;
/// The solver's floats take no ratio of masses or radii to be greater.
inline constexpr double solver_ratio = 1e12;

/// Threads share an island of so many contacts. Its sums are taken in parts, even by one thread.
inline constexpr std::size_t shared_contacts = 4096;

/// Doubles solve smooth and calm islands of so many contacts, and any that bears such masses.
inline constexpr std::size_t precise_contacts = 4;
inline constexpr std::size_t precise_when_calm = 64;
inline constexpr double float_ratio = 1e4;
/// It stops at this change, as a share of the speeds that are left, or after so many passes.
inline constexpr double precise_change = 1e-5;
inline constexpr int precise_passes = 400;
/// The ratio of masses that doubles can stack, and the impulse, in momenta, that only a crush
/// needs.
inline constexpr double precise_ratio = 1e7;
inline constexpr double precise_impulse = 1e3;

/// Of the threshold speed. An island may sleep once its balls have stayed below `calm_speed` for
/// `calm_ticks`. In doubles it must be below `exact_speed`. In floats it must be below
/// `still_speed`, or have less than its recent energy: without friction, less than `losing` of it.
inline constexpr double calm_speed = 0.05;
inline constexpr double calm_ticks = 45;
inline constexpr double exact_speed = 1e-6;
inline constexpr double still_speed = 1e-4;
inline constexpr double losing = 0.9;
/// Radii. It must overlap by less than this, unless it has been calm for `wedged_calm` times as
/// long, as balls are that do not fit.
inline constexpr double sleep_depth = 0.004;
inline constexpr double wedged_calm = 10;
/// Balls. A part of a pile sleeps or wakes only if it has so many, so a small pile does both whole.
inline constexpr std::size_t least_part = 64;
/// A part that has stopped sleeps if no ball moves within so many contacts of it, and if it is this
/// share of its island. That is asked once in so many ticks.
inline constexpr int awake_rings = 3;
inline constexpr double least_part_share = 0.25;
inline constexpr int ticks_between_parts = 8;
/// Of the load that a sleeping ball bore when it fell asleep. It wakes when the forces on it are
/// further out of balance. Less is passed on to the walls, and moves nothing.
inline constexpr double bearable_change = 0.25;

// The clock and the range of numbers.

/// Collisions for each ball between two resets of the local clock. A reset costs about one
/// collision for each ball, and keeps the error of a contact near 1e-13 free paths.
inline constexpr std::uint64_t collisions_per_epoch = 256;

/// Once there are ticks, that reset waits for this many of them, or until the fastest ball would
/// have gone this many radii. The error of a contact then stays below 1e-12 radii.
inline constexpr double least_epoch_ticks = 1 << 13;
inline constexpr double least_epoch_travel = 1 << 12;

/// Radii. An edit resets the local clock if its ball would have gone this far on that clock.
inline constexpr double longest_clock_travel = 1 << 20;

/// An obstacle that moves or turns more slowly stands still. How long its bounds hold would
/// overflow.
inline constexpr double least_obstacle_rate = 1e-100;

/// Periods. Further from the box, a path has too few digits left to tell cells apart. Only a lone
/// ball gets there, since it crosses no cells, and it is brought back when another joins it.
inline constexpr double most_laps = 0x1p44;

/// Ticks. The local clock is reset if it reads more, or it could not count single ticks.
inline constexpr double longest_clock_ticks = 1 << 30;

/// Lengths, speeds and times stay within this, and radii above its inverse, so that products of
/// four of them neither overflow nor vanish.
inline constexpr double largest_number = 1e50;
/// The same for masses, which only meet in pairs.
inline constexpr double largest_mass = 1e100;
/// The same for the tick and the threshold speed, which derive from ratios of those numbers.
inline constexpr double largest_rest = 1e100;

} // namespace carom::detail::tolerance
