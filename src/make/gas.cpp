#include "make/gas.hpp"

#include "make/cell_grid.hpp"
#include "make/lattice.hpp"
#include "make/portable_math.hpp"
#include "make/push_apart.hpp"
#include "world/validate.hpp"

#include <carom/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::make {
namespace {

using std::numbers::pi;

template <int D> constexpr double unit_ball_volume = D == 2 ? pi : 4 * pi / 3;
/// No packing of equal balls is denser than the hexagonal and the face-centred cubic one.
template <int D>
constexpr double densest_packing = pi /
                                   (D == 2 ? 2 * std::numbers::sqrt3 : 3 * std::numbers::sqrt2);
/// Equal balls in disorder jam before this, so pushing them is a waste of time.
template <int D> constexpr double random_close_packing = D == 2 ? 0.85 : 0.64;

/// Few balls jam by bad luck, and another try is cheap. The tries share this many balls.
constexpr std::size_t balls_in_all_tries = 2000;
constexpr std::size_t most_tries = 100;
/// In the last try for a longer box, each side is up to this many times the cube's.
constexpr double greatest_stretch = 3;

template <int D> void validate(const GasOptions& options) {
    if (options.balls < 1 || options.balls > most_gas_balls) {
        throw Error(fmt::format("balls must be 1 to {}, not {}", most_gas_balls, options.balls));
    }
    if (!(options.packing > 0 && options.packing < 1)) {
        throw Error(fmt::format("packing must be between 0 and 1, not {}", options.packing));
    }
    detail::validate<D>(BallDef<D>{.radius = options.min_radius}, std::nullopt);
    detail::validate<D>(BallDef<D>{.radius = options.max_radius}, std::nullopt);
    if (options.min_radius > options.max_radius) {
        throw Error(fmt::format("radii must be given smaller first, not as {} and {}",
                                options.min_radius, options.max_radius));
    }
    if (options.min_radius == options.max_radius && options.packing > densest_packing<D>) {
        throw Error(fmt::format("packing {} cannot be reached: equal balls fill at most {:.4f} "
                                "in {}D",
                                options.packing, densest_packing<D>, D));
    }
}

/// The balls with their radii, and a cube of the right volume.
template <int D> Packing<D> unplaced_balls(const GasOptions& options, Random& random) {
    Packing<D> packing{.periodic = options.periodic};
    packing.balls.resize(options.balls);
    double volume = 0;
    for (auto& ball : packing.balls) {
        const double r = ball.radius = random.uniform(options.min_radius, options.max_radius);
        volume += D == 2 ? r * r : r * r * r;
    }
    const double side = root(unit_ball_volume<D> * volume / options.packing, D);
    for (int axis = 0; axis < D; ++axis) packing.size[axis] = side;
    try {
        detail::validate_number("the side of the box", side);
    } catch (const Error& error) {
        throw Error(fmt::format("packing {} is too low: {}", options.packing, error.what()));
    }
    return packing;
}

template <int D> bool place_at_random(Packing<D>& packing, Random& random) {
    for (auto& ball : packing.balls) {
        for (int axis = 0; axis < D; ++axis) {
            ball.centre[axis] = random.uniform(0, packing.size[axis]);
        }
    }
    return push_apart(packing);
}

/// A box with the volume of `cube`.
template <int D> Vec<D> stretched(Vec<D> cube, double stretch, Random& random) {
    double volume_factor = 1;
    for (int axis = 0; axis < D; ++axis) {
        const double factor = random.uniform(1, stretch);
        cube[axis] *= factor;
        volume_factor *= factor;
    }
    return cube / root(volume_factor, D);
}

template <int D> bool place(Packing<D>& packing, const GasOptions& options, Random& random) {
    const bool must_crystallise =
        options.min_radius == options.max_radius && options.packing > random_close_packing<D>;
    const std::size_t retries = std::min(balls_in_all_tries / options.balls, most_tries);
    for (std::size_t attempt = 0; attempt <= retries && !must_crystallise; ++attempt) {
        if (place_at_random(packing, random)) return true;
    }
    if (place_on_lattice(packing)) return true;
    const Vec<D> cube = packing.size;
    for (std::size_t attempt = 1; attempt <= retries; ++attempt) {
        packing.size = stretched(cube, 1 + (greatest_stretch - 1) * attempt / retries, random);
        if (place_at_random(packing, random)) return true;
    }
    return false;
}

/// Maxwell's distribution, shifted to no momentum and scaled to kT = 1.
template <int D> void heat(std::vector<BallDef<D>>& balls, bool periodic, Random& random) {
    if (balls.size() == 1) return;
    Vec<D> momentum{};
    for (BallDef<D>& ball : balls) {
        for (int axis = 0; axis < D; ++axis) ball.velocity[axis] = random.normal();
        momentum += ball.velocity;
    }
    double twice_energy = 0;
    for (BallDef<D>& ball : balls) {
        ball.velocity -= momentum / balls.size();
        twice_energy += dot(ball.velocity, ball.velocity);
    }
    // A periodic box keeps its momentum, which takes one ball's share of the freedom.
    const double degrees_of_freedom = D * (balls.size() - (periodic ? 1 : 0));
    const double scale = std::sqrt(degrees_of_freedom / twice_energy);
    for (BallDef<D>& ball : balls) ball.velocity = ball.velocity * scale;
}

} // namespace

template <int D> formats::Scene<D> make_gas(const GasOptions& options) {
    validate<D>(options);
    Random random(options.seed);
    Packing<D> packing = unplaced_balls<D>(options, random);
    if (!place(packing, options, random)) {
        throw Error(fmt::format("packing {} cannot be reached with {} balls: they jam. Ask for a "
                                "lower packing{}",
                                options.packing, options.balls,
                                options.balls < most_tries ? ", or for more balls" : ""));
    }
    CellGrid<D>(packing).sort(packing.balls);

    formats::Scene<D> scene;
    Box<D>& box = scene.world.box.emplace(Box<D>{.max = packing.size});
    box.periodic.fill(options.periodic);
    scene.balls.reserve(options.balls);
    for (const auto& ball : packing.balls) {
        scene.balls.push_back({.position = ball.centre, .radius = ball.radius});
    }
    heat(scene.balls, options.periodic, random);
    return scene;
}

template formats::Scene<2> make_gas(const GasOptions&);
template formats::Scene<3> make_gas(const GasOptions&);

} // namespace carom::make
