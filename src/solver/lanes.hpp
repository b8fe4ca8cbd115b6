// Four floats at a time, for the contact solver. Every operation is exactly rounded, so the SSE2
// and the plain version give the same bits, as do the eight lanes of wide_sweeps.cpp.
#pragma once

#include "core/index.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#define CAROM_SSE2_LANES
#include <emmintrin.h>
#endif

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

#ifdef CAROM_SSE2_LANES
struct Lanes {
    static constexpr std::size_t count = 4;
    using Four = Lanes;

    __m128 values;

    static Lanes all(float value) { return {_mm_set1_ps(value)}; }
    static Lanes load(const float* from) { return {_mm_loadu_ps(from)}; }
    void store(float* to) const { _mm_storeu_ps(to, values); }
    [[nodiscard]] Four added_to(Four sum) const { return sum + *this; }

    template <std::size_t N>
    static std::array<Lanes, N> gather(const float* rows, const Index* places) {
        if constexpr (N == 2) {
            const auto two = [&](int lane) {
                const __m128i first =
                    _mm_loadl_epi64(reinterpret_cast<const __m128i*>(rows + places[lane]));
                return with_upper_half(first, rows + places[lane + 1]);
            };
            const __m128 low = two(0);
            const __m128 high = two(2);
            return {{{_mm_shuffle_ps(low, high, 0x88)}, {_mm_shuffle_ps(low, high, 0xdd)}}};
        } else {
            const auto row = [&](int lane) {
                return _mm_loadu_ps(rows + std::size_t{2} * places[lane]);
            };
            __m128 x = row(0);
            __m128 y = row(1);
            __m128 z = row(2);
            __m128 unused = row(3);
            _MM_TRANSPOSE4_PS(x, y, z, unused);
            return {{{x}, {y}, {z}}};
        }
    }
    template <std::size_t N>
    static void scatter(float* rows, const Index* places, const std::array<Lanes, N>& columns) {
        const __m128 low = _mm_unpacklo_ps(columns[0].values, columns[1].values);
        const __m128 high = _mm_unpackhi_ps(columns[0].values, columns[1].values);
        if constexpr (N == 2) {
            _mm_storel_pi(reinterpret_cast<__m64*>(rows + places[0]), low);
            _mm_storeh_pi(reinterpret_cast<__m64*>(rows + places[1]), low);
            _mm_storel_pi(reinterpret_cast<__m64*>(rows + places[2]), high);
            _mm_storeh_pi(reinterpret_cast<__m64*>(rows + places[3]), high);
        } else {
            const __m128 z = columns[2].values;
            _mm_storeu_ps(rows + std::size_t{2} * places[0], _mm_shuffle_ps(low, z, 0x04));
            _mm_storeu_ps(rows + std::size_t{2} * places[1], _mm_shuffle_ps(low, z, 0x5e));
            _mm_storeu_ps(rows + std::size_t{2} * places[2], _mm_shuffle_ps(high, z, 0xa4));
            _mm_storeu_ps(rows + std::size_t{2} * places[3], _mm_shuffle_ps(high, z, 0xfe));
        }
    }

    friend Lanes operator+(Lanes a, Lanes b) { return {_mm_add_ps(a.values, b.values)}; }
    friend Lanes operator-(Lanes a, Lanes b) { return {_mm_sub_ps(a.values, b.values)}; }
    friend Lanes operator*(Lanes a, Lanes b) { return {_mm_mul_ps(a.values, b.values)}; }
    friend Lanes operator/(Lanes a, Lanes b) { return {_mm_div_ps(a.values, b.values)}; }
    friend Lanes min(Lanes a, Lanes b) { return {_mm_min_ps(a.values, b.values)}; }
    friend Lanes max(Lanes a, Lanes b) { return {_mm_max_ps(a.values, b.values)}; }
    friend Lanes sqrt(Lanes a) { return {_mm_sqrt_ps(a.values)}; }

private:
    static __m128 with_upper_half(__m128i lower, const float* upper) {
#ifdef __wasm__
        // Keeps Clang 14 from a load that it gets wrong: see bindings/js/wasm/CMakeLists.txt.
        asm("" : "+r"(lower));
        return __m128(wasm_v128_load64_lane(upper, v128_t(lower), 1));
#else
        return _mm_loadh_pi(_mm_castsi128_ps(lower), reinterpret_cast<const __m64*>(upper));
#endif
    }
};
#else
using Lanes = PlainLanes;
#endif

} // namespace carom::detail
