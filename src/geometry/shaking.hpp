#pragma once

#include "core/series.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// An `Oscillation`, with times that count from some instant.
template <int D> struct Shaking {
    Vec<D> amplitude{};
    double frequency = 0; ///< In radians.
    double phase = 0;

    /// From `local` on, on a clock that started at `origin`.
    static Shaking of(const std::optional<Oscillation<D>>& given, double origin, double local = 0) {
        if (!given || given->amplitude == Vec<D>{}) return {};
        constexpr double cycle = 2 * std::numbers::pi;
        const double period = given->period;
        return {given->amplitude, cycle / period,
                std::fmod(given->phase, cycle) +
                    cycle * ((std::fmod(origin, period) + std::fmod(local, period)) / period)};
    }

    [[nodiscard]] bool exists() const { return frequency != 0; }
    [[nodiscard]] Shaking after(double time) const {
        return {amplitude, frequency, phase + frequency * time};
    }

    struct Point {
        Vec<D> displacement;
        Vec<D> velocity;
    };
    [[nodiscard, gnu::noinline]] Point at(double time) const {
        if (!exists()) return {};
        const auto [sine, cosine] = sine_and_cosine(phase + frequency * time);
        return {amplitude * sine, amplitude * (frequency * cosine)};
    }
    [[nodiscard]] Vec<D> acceleration_at(double time) const {
        return at(time).displacement * -squared(frequency);
    }
    [[nodiscard]] double most_speed() const { return length(amplitude) * frequency; }
    [[nodiscard]] double most_acceleration() const { return most_speed() * frequency; }
};

} // namespace carom::detail
