#include "draw/force_chains.hpp"

namespace carom::draw {
namespace {

constexpr double strongest_in_means = 4;
/// In the radii of a typical ball. In space, many lines lie behind each other.
constexpr double widest_flat = 0.9;
constexpr double widest_in_space = 0.55;

struct Strut {
    Vec3 from{};
    Vec3 to{};
    double share = 0; ///< Of the strongest force.
};

double mean_force(const std::vector<Load>& loads) {
    double sum = 0;
    double bearing = 0;
    for (const Load& load : loads) {
        sum += load.force;
        if (load.force > 0) ++bearing;
    }
    return sum / bearing;
}

std::vector<Strut> struts_of(const State& state) {
    const double strongest = strongest_in_means * mean_force(state.loads);
    std::vector<Strut> struts;
    for (const Load& load : state.loads) {
        const Ball* ball = state.find(load.ball);
        if (ball == nullptr || !(load.force > 0)) continue;
        const Ball* other = state.find(load.other);
        const Vec3 span = load.normal * (ball->radius + (other != nullptr ? other->radius : 0));
        const double share = std::min(load.force / strongest, 1.0);
        struts.push_back({ball->position, ball->position + span, share});
        const bool wraps =
            other != nullptr && length(other->position - struts.back().to) > length(span);
        if (wraps) struts.push_back({other->position - span, other->position, share});
    }
    return struts;
}

} // namespace

void draw_force_chains(Pen& pen, const State& state, const Scales& scales) {
    const Projection& view = pen.view();
    const bool is_flat = state.dimensions == 2;
    std::vector<Strut> struts = struts_of(state);
    std::ranges::stable_sort(struts, {}, [&](const Strut& strut) {
        return is_flat ? strut.share : -view.remoteness(between(strut.from, strut.to, 0.5), 0);
    });
    const double widest = scales.radius * (is_flat ? widest_flat : widest_in_space);
    for (const auto& [from, to, share] : struts) {
        // Below a pixel, a line grows fainter and no thinner.
        const double pixels = widest * share * view.of(from).scale;
        pen.line(from, to,
                 {faded(force_color(share), std::min(pixels, 1.0)),
                  std::max(pixels, 1.0) / view.viewport().unit});
    }
}

} // namespace carom::draw
