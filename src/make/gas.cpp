#include "make/gas.hpp"

#include "make/cell_grid.hpp"
#include "make/grow.hpp"
#include "make/portable_math.hpp"
#include "make/push_apart.hpp"
#include "validate/validate.hpp"

#include <carom/error.hpp>

#include <fmt/format.h>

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

/// Spheres that grow at this rate jam near 0.64, and have no time to crystallise.
constexpr double usual_growth_rate = 0.02;
constexpr double slowest_growth_rate = 1e-6;
/// Balls that jam within this share of the packing are grown again, each time at half the rate.
constexpr double near_miss = 0.97;
constexpr int most_growths = 3;

bool has_names(const GasOptions& options) {
    return !options.names[0].empty() || !options.names[1].empty();
}

void validate_arrangement(const GasOptions& options) {
    if (options.mixture && !(*options.mixture >= 0 && *options.mixture <= 1)) {
        throw Error(fmt::format("mixture must be a share from 0 to 1, not {}", *options.mixture));
    }
    if (!options.mixture && has_names(options))
        throw Error("names are for the two species of a mixture");
    if (options.lattice && options.grow) throw Error("balls on a lattice are not grown");
    const double rate = options.growth_rate.value_or(usual_growth_rate);
    if (!(rate >= slowest_growth_rate && rate <= 1)) {
        throw Error(
            fmt::format("growth rate must be from {} to 1, not {}", slowest_growth_rate, rate));
    }
}

template <int D> void validate(const GasOptions& options) {
    if (options.balls < 1 || options.balls > max_balls) {
        throw Error(fmt::format("balls must be 1 to {}, not {}", max_balls, options.balls));
    }
    if (!(options.packing > 0 && options.packing < 1)) {
        throw Error(fmt::format("packing must be between 0 and 1, not {}", options.packing));
    }
    validate_arrangement(options);
    detail::validate<D>(BallDef<D>{.radius = options.min_radius, .mass = options.small_mass}, {});
    detail::validate<D>(BallDef<D>{.radius = options.max_radius, .mass = options.large_mass}, {});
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

/// Says of one ball after another whether it is large, so that the share comes out exactly.
class MixtureDraw {
public:
    explicit MixtureDraw(const GasOptions& options)
        : large_(static_cast<std::size_t>(std::round(options.mixture.value_or(0) * options.balls))),
          left_(options.balls) {}

    bool is_next_large(Random& random) {
        const bool is_large = large_ == left_ || random.uniform(0, left_) < large_;
        large_ -= is_large ? 1 : 0;
        --left_;
        return is_large;
    }

private:
    std::size_t large_;
    std::size_t left_;
};

template <int D> double power_of(double r) { return D == 2 ? r * r : r * r * r; }

/// The balls with their radii, and a cube of the right volume.
template <int D> Packing<D> unplaced_balls(const GasOptions& options, Random& random) {
    Packing<D> packing{.periodic = options.periodic};
    packing.balls.resize(options.balls);
    MixtureDraw draw(options);
    double volume = 0;
    for (auto& ball : packing.balls) {
        if (options.mixture) {
            ball.radius = draw.is_next_large(random) ? options.max_radius : options.min_radius;
        } else {
            ball.radius = random.uniform(options.min_radius, options.max_radius);
        }
        volume += power_of<D>(ball.radius);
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
    for (auto& ball : packing.balls) ball.centre = random.point_in(packing.size);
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

/// This and the next return the share of the packing that they reached.
template <int D>
double place_by_growth(Packing<D>& packing, const GasOptions& options, Random& random) {
    double rate = options.growth_rate.value_or(usual_growth_rate);
    double reached = grow(packing, rate, random);
    for (int growth = 1; growth < most_growths && !options.growth_rate; ++growth) {
        if (reached == 1 || reached < near_miss) break;
        rate /= 2;
        reached = std::max(reached, grow(packing, rate, random));
    }
    return reached;
}

template <int D>
double place_anyhow(Packing<D>& packing, const GasOptions& options, Random& random) {
    const bool must_crystallise =
        options.min_radius == options.max_radius && options.packing > random_close_packing<D>;
    const std::size_t retries = std::min(balls_in_all_tries / options.balls, most_tries);
    for (std::size_t attempt = 0; attempt <= retries && !must_crystallise; ++attempt) {
        if (place_at_random(packing, random)) return 1;
    }
    const double grown = must_crystallise ? 0 : place_by_growth(packing, options, random);
    if (grown == 1 || place_on_lattice(packing)) return 1;
    const Vec<D> cube = packing.size;
    for (std::size_t attempt = 1; attempt <= retries; ++attempt) {
        packing.size = stretched(cube, 1 + (greatest_stretch - 1) * attempt / retries, random);
        if (place_at_random(packing, random)) return 1;
    }
    packing.size = cube;
    return std::max(grown, place_on_lattice(packing, LatticeKind::close_packed));
}

template <int D> void place(Packing<D>& packing, const GasOptions& options, Random& random) {
    const double reached = options.lattice ? place_on_lattice(packing, *options.lattice)
                           : options.grow  ? place_by_growth(packing, options, random)
                                           : place_anyhow(packing, options, random);
    if (reached == 1) return;
    constexpr double digits = 1e4; // Rounded down, so that it is one that can be asked for.
    throw Error(fmt::format("packing {} cannot be reached with {} balls: {} {:.4f}",
                            options.packing, options.balls,
                            options.lattice ? "the lattice is full at" : "they jam at",
                            std::floor(reached * options.packing * digits) / digits));
}

/// Gives the balls their masses and names. It draws nothing for balls that are all alike.
template <int D>
void tell_apart(formats::Scene<D>& scene, const GasOptions& options, Random& random) {
    const bool are_alike = options.small_mass == options.large_mass && !has_names(options);
    const double least = power_of<D>(options.min_radius);
    const double span = power_of<D>(options.max_radius) - least;
    MixtureDraw draw(options);
    // From 0 for a small ball to 1 for a large one.
    const auto largeness_of = [&](const BallDef<D>& ball) -> double {
        if (are_alike) return 0;
        if (span > 0) return std::clamp((power_of<D>(ball.radius) - least) / span, 0.0, 1.0);
        if (options.mixture) return draw.is_next_large(random) ? 1 : 0;
        return random.uniform(0, 1);
    };
    for (std::size_t i = 0; i < scene.balls.size(); ++i) {
        const double share = largeness_of(scene.balls[i]);
        scene.balls[i].mass = options.small_mass * (1 - share) + options.large_mass * share;
        if (has_names(options))
            scene.labels.set(i, {.name = options.names.at(share > 0.5 ? 1 : 0)});
    }
}

/// Maxwell's distribution, shifted to no momentum and scaled to kT = 1.
template <int D> void heat(std::vector<BallDef<D>>& balls, bool periodic, Random& random) {
    if (balls.size() == 1) return;
    Vec<D> momentum{};
    double mass = 0;
    for (BallDef<D>& ball : balls) {
        for (int axis = 0; axis < D; ++axis)
            ball.velocity[axis] = random.normal() / std::sqrt(ball.mass);
        momentum += ball.velocity * ball.mass;
        mass += ball.mass;
    }
    double twice_energy = 0;
    for (BallDef<D>& ball : balls) {
        ball.velocity -= momentum / mass;
        twice_energy += ball.mass * dot(ball.velocity, ball.velocity);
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
    place(packing, options, random);
    CellGrid<D>(packing).sort(packing.balls);

    formats::Scene<D> scene;
    Box<D>& box = scene.world.box.emplace(Box<D>{.max = packing.size});
    box.periodic.fill(options.periodic);
    scene.balls.reserve(options.balls);
    for (const auto& ball : packing.balls) {
        scene.balls.push_back({.position = ball.centre, .radius = ball.radius});
    }
    tell_apart(scene, options, random);
    heat(scene.balls, options.periodic, random);
    return scene;
}

template formats::Scene<2> make_gas(const GasOptions&);
template formats::Scene<3> make_gas(const GasOptions&);

} // namespace carom::make
