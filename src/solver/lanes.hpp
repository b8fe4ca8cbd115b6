// Four floats at a time, for the contact solver, in plain C++. Every operation is exactly rounded,
// so the vectors of sweeps_simd.cpp give the same bits.
#pragma once

#include "core/index.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>

namespace carom::detail {

/// Balls lie in rows of two floats, or of four, of which three are used. A ball's place is twice
/// its number, which either kind of row can be addressed by in one instruction.
struct alignas(16) PlainLanes {
    static constexpr std::size_t count = 4;
    using Four = PlainLanes;

    std::array<float, count> values;

    static PlainLanes all(float value) { return {{value, value, value, value}}; }
    static PlainLanes load(const float* from) { return {{from[0], from[1], from[2], from[3]}}; }
    void store(float* to) const { std::memcpy(to, values.data(), sizeof values); }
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
        return zip(a, b, [](float x, float y) { return x + y; });
    }
    friend PlainLanes operator-(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](float x, float y) { return x - y; });
    }
    friend PlainLanes operator*(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](float x, float y) { return x * y; });
    }
    friend PlainLanes operator/(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](float x, float y) { return x / y; });
    }
    friend PlainLanes min(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](float x, float y) { return x < y ? x : y; });
    }
    friend PlainLanes max(PlainLanes a, PlainLanes b) {
        return zip(a, b, [](float x, float y) { return x > y ? x : y; });
    }
    friend PlainLanes sqrt(PlainLanes a) {
        return zip(a, a, [](float x, float /*same*/) { return std::sqrt(x); });
    }

private:
    template <class Operation>
    static PlainLanes zip(PlainLanes a, PlainLanes b, Operation operation) {
        for (std::size_t lane = 0; lane < count; ++lane)
            a.values[lane] = operation(a.values[lane], b.values[lane]);
        return a;
    }
};

} // namespace carom::detail
