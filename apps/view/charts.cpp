#include "view/charts.hpp"

#include <numbers>

namespace carom::view {
namespace {

constexpr double energy_samples = 300;
constexpr std::size_t masses_sampled = 200;
constexpr double top_speed_in_rms = 3;

double kinetic_energy(const draw::State& state) {
    double energy = 0;
    for (const draw::Ball& ball : state.balls)
        energy += ball.mass * dot(ball.velocity, ball.velocity) / 2;
    return energy;
}

/// The share of balls that are slower than x times the root of kT / m.
double maxwell_share_below(double x, int dimensions) {
    const double tail = std::exp(-x * x / 2);
    if (dimensions == 2) return 1 - tail;
    return std::erf(x / std::numbers::sqrt2) - std::sqrt(2 / std::numbers::pi) * x * tail;
}

std::array<double, SpeedChart::bins> maxwell_bins(const draw::State& state, double bin_width) {
    const std::size_t balls = state.balls.size();
    const double kt = 2 * kinetic_energy(state) / static_cast<double>(state.dimensions * balls);
    const std::size_t count = std::min(balls, masses_sampled);
    std::array<double, SpeedChart::bins> shares{};
    for (std::size_t i = 0; i < count; ++i) {
        const double step = bin_width * std::sqrt(state.balls[i * balls / count].mass / kt);
        double below = 0;
        for (std::size_t bin = 0; bin < shares.size(); ++bin) {
            const double next = maxwell_share_below(step * (bin + 1), state.dimensions);
            shares[bin] += (next - below) / static_cast<double>(count);
            below = next;
        }
    }
    return shares;
}

} // namespace

void EnergyChart::follow(const draw::Stage& stage, const draw::State& state) {
    const double span = span_seconds * stage.scales().pace;
    while (!samples_.empty() && samples_.back().time >= state.time) samples_.pop_back();
    while (!samples_.empty() && samples_.front().time < state.time - span) samples_.pop_front();
    // The last sample is always the present, and stays only once it is far enough from the rest.
    const std::size_t size = samples_.size();
    if (size >= 2 && samples_[size - 1].time - samples_[size - 2].time < span / energy_samples) {
        samples_.pop_back();
    }
    samples_.push_back({state.time, kinetic_energy(state), stage.energy()});
}

void SpeedChart::follow(const draw::State& state, double weight) {
    const auto count = static_cast<double>(state.balls.size());
    double mean_square = 0;
    for (const draw::Ball& ball : state.balls) mean_square += draw::squared(ball.velocity) / count;
    if (!std::isnormal(mean_square)) {
        *this = {};
        return;
    }
    if (top_speed == 0) weight = 1;
    top_speed = top_speed_in_rms * std::sqrt(mean_square);
    for (double& share : measured) share *= 1 - weight;
    for (const draw::Ball& ball : state.balls) {
        const double place = draw::length(ball.velocity) / top_speed * bins;
        if (place < bins) measured.at(static_cast<std::size_t>(place)) += weight / count;
    }
    maxwell = maxwell_bins(state, top_speed / bins);
}

} // namespace carom::view
