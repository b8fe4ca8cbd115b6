// Four floats at a time, for the contact solver, without Highway. Every operation is exactly
// rounded, so the vectors of sweeps_simd.cpp give the same bits.
#pragma once

#include "core/index.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>

namespace carom::detail {

// GCC and Clang keep their own vector type in registers, which makes piles nearly twice as fast.
// The vectors of 32-bit Arm would round tiny numbers to zero.
#if defined(__GNUC__) && !defined(__arm__)
using FourFloats = float __attribute__((vector_size(16)));
#else
using FourFloats = std::array<float, 4>;
#endif

/// Balls lie in rows of two floats, or of four, of which three are used. A ball's place is twice
/// its number, which either kind of row can be addressed by in one instruction.
struct alignas(16) PlainLanes {
    static constexpr std::size_t count = 4;
    using Four = PlainLanes;

    FourFloats values;

    static PlainLanes all(float value) { return {FourFloats{value, value, value, value}}; }
    static PlainLanes load(const float* from) {
        PlainLanes lanes;
        std::memcpy(&lanes.values, from, sizeof lanes.values);
        return lanes;
    }
    void store(float* to) const { std::memcpy(to, &values, sizeof values); }
    /// Adds the lanes to `sum`, four at a time.
    [[nodiscard]] Four added_to(Four sum) const { return sum + *this; }

    template <std::size_t N>
    static std::array<PlainLanes, N> gather(const float* rows, const Index* places) {
        std::array<PlainLanes, N> columns{};
        for (std::size_t lane = 0; lane < count; ++lane) {
            const float* row = rows + (N - 1) * places[lane];
            for (std::size_t i = 0; i < N; ++i) columns[i].values[lane] = row[i];
        }
        return columns;
    }
    template <std::size_t N>
    static void scatter(float* rows, const Index* places,
                        const std::array<PlainLanes, N>& columns) {
        for (std::size_t lane = 0; lane < count; ++lane) {
            float* row = rows + (N - 1) * places[lane];
            for (std::size_t i = 0; i < N; ++i) row[i] = columns[i].values[lane];
        }
    }

    friend PlainLanes operator+(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](auto x, auto y) { return x + y; });
    }
    friend PlainLanes operator-(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](auto x, auto y) { return x - y; });
    }
    friend PlainLanes operator*(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](auto x, auto y) { return x * y; });
    }
    friend PlainLanes operator/(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](auto x, auto y) { return x / y; });
    }
    friend PlainLanes min(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](auto x, auto y) { return x < y ? x : y; });
    }
    friend PlainLanes max(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](auto x, auto y) { return x > y ? x : y; });
    }
    friend PlainLanes sqrt(PlainLanes a) {
        const auto root = [&](std::size_t lane) { return std::sqrt(a.values[lane]); };
        return {FourFloats{root(0), root(1), root(2), root(3)}};
    }

private:
    static PlainLanes zip(auto a, auto b, auto operation) {
        if constexpr (requires { a.values + b.values; }) {
            return {operation(a.values, b.values)};
        } else {
            for (std::size_t lane = 0; lane < count; ++lane)
                a.values[lane] = operation(a.values[lane], b.values[lane]);
            return a;
        }
    }
};

} // namespace carom::detail
