#include "draw/reach.hpp"

#include <map>
#include <numbers>

namespace carom::draw {
namespace {

/// Of more balls, an even sample stands for them.
constexpr std::size_t most_followed = 500;
constexpr int places_on_a_lap = 64;
/// In the ball's present distance. A wider orbit would leave all else too small to see.
constexpr double widest_orbit = 10;

struct Tether {
    const Ball* ball = nullptr;
    Vec3 anchor{};
    double reach = 0;
};

/// The longest that a joint gets with this ball on it.
double longest(const Joint& joint, const Ball& ball, Vec3 other_end, Vec3 gravity) {
    const double span = length(ball.position - other_end);
    if (joint.type != JointType::spring) return joint.length;
    if (joint.stiffness == 0) return span;
    const double give = ball.mass / joint.stiffness;
    const double sag = give * length(gravity);
    const Vec3 balance =
        other_end + unit(ball.position - other_end) * joint.length + gravity * give;
    return joint.length + sag +
           std::sqrt(squared(ball.position - balance) + give * squared(ball.velocity));
}

/// For each ball that hangs from an anchor, by way of other balls too, the shortest tether.
std::vector<Tether> tethers_of(const State& state) {
    std::multimap<const Ball*, std::pair<const Joint*, const Ball*>> links;
    std::multimap<double, Tether> open;
    for (const Joint& joint : state.joints) {
        const Ball* a = state.find(joint.a);
        const Ball* b = state.find(joint.b);
        if (a != nullptr && joint.anchor) {
            const double reach = longest(joint, *a, *joint.anchor, state.gravity);
            open.emplace(reach, Tether{a, *joint.anchor, reach});
        } else if (a != nullptr && b != nullptr) {
            links.emplace(a, std::pair{&joint, b});
            links.emplace(b, std::pair{&joint, a});
        }
    }
    std::vector<Tether> tethers;
    std::vector<bool> done(state.balls.size());
    while (!open.empty()) {
        const Tether tether = open.extract(open.begin()).mapped();
        const auto index = static_cast<std::size_t>(tether.ball - state.balls.data());
        if (done[index]) continue;
        done[index] = true;
        tethers.push_back(tether);
        for (auto [link, end] = links.equal_range(tether.ball); link != end; ++link) {
            const auto [joint, next] = link->second;
            const double reach =
                tether.reach + longest(*joint, *next, tether.ball->position, state.gravity);
            open.emplace(reach, Tether{next, tether.anchor, reach});
        }
    }
    return tethers;
}

Vec3 on_lap(Vec3 across, Vec3 along, int place) {
    const double angle = 2 * std::numbers::pi * place / places_on_a_lap;
    return across * std::cos(angle) + along * std::sin(angle);
}

void visit_ellipse(const Ball& ball, const Attractor<3>& sun,
                   const std::function<void(Vec3, double)>& visit) {
    const Vec3 out = ball.position - sun.position;
    const Vec3 velocity = ball.velocity;
    const double major = 1 / (2 / length(out) - squared(velocity) / sun.strength);
    if (!(sun.strength > 0 && major > 0 && major < widest_orbit * length(out))) return;
    const Vec3 spin = cross(out, velocity);
    const Vec3 eccentricity = cross(velocity, spin) / sun.strength - unit(out);
    const Vec3 across = unit(eccentricity == Vec3{} ? out : eccentricity);
    const Vec3 along = cross(spin, across) * std::sqrt(major / sun.strength);
    for (int place = 0; place < places_on_a_lap; ++place) {
        visit(sun.position - eccentricity * major + on_lap(across * major, along, place),
              ball.radius);
    }
}

} // namespace

void for_each_swing(const State& state, const std::function<void(Vec3, double)>& visit) {
    if (state.joints.empty()) return;
    for (const Joint& joint : state.joints) {
        if (joint.anchor) visit(*joint.anchor, 0);
    }
    const std::vector<Tether> tethers = tethers_of(state);
    // None rises much above where the liveliest could.
    double most_energy = -detail::never;
    for (const Tether& tether : tethers) {
        const Ball& ball = *tether.ball;
        most_energy =
            std::max(most_energy, squared(ball.velocity) / 2 - dot(state.gravity, ball.position));
    }
    const int circles = state.dimensions == 2 ? 1 : 3;
    for (std::size_t i = 0; i < tethers.size(); i += tethers.size() / most_followed + 1) {
        const auto& [ball, anchor, reach] = tethers[tethers.size() - 1 - i];
        for (int circle = 0; circle < circles; ++circle) {
            for (int place = 0; place < places_on_a_lap; ++place) {
                const Vec3 point = anchor + on_lap(along_axis(circle, reach),
                                                   along_axis((circle + 1) % 3, reach), place);
                if (-dot(state.gravity, point) <= most_energy) visit(point, ball->radius);
            }
        }
    }
}

void for_each_orbit(const State& state, const std::function<void(Vec3, double)>& visit) {
    if (state.attractors.empty()) return;
    for (const Attractor<3>& one : state.attractors) visit(one.position, one.radius.value_or(0));
    for (std::size_t i = 0; i < state.balls.size(); i += state.balls.size() / most_followed + 1) {
        const Ball& ball = state.balls[i];
        const auto pull_of = [&](const Attractor<3>& one) {
            return one.strength / squared(one.position - ball.position);
        };
        visit_ellipse(ball, *std::ranges::max_element(state.attractors, {}, pull_of), visit);
    }
}

} // namespace carom::draw
