// Four floats at a time, for the contact solver. Every operation is exactly rounded, so the SSE2
// and the plain version give the same bits.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#if defined(__SSE2__) || defined(_M_X64)
#define CAROM_SSE2_LANES
#include <emmintrin.h>
#endif

namespace carom::detail {

inline constexpr int lane_count = 4;

struct alignas(16) PlainLanes {
    std::array<float, lane_count> values{};

    PlainLanes() = default;
    explicit PlainLanes(float value) : values{value, value, value, value} {}
    float& operator[](int lane) { return values[lane]; }
    float operator[](int lane) const { return values[lane]; }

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
    friend std::array<PlainLanes, lane_count>
    transposed(const std::array<PlainLanes, lane_count>& rows) {
        std::array<PlainLanes, lane_count> columns;
        for (int i = 0; i < lane_count; ++i) {
            for (int j = 0; j < lane_count; ++j) columns[i][j] = rows[j][i];
        }
        return columns;
    }

private:
    template <class Operation>
    static PlainLanes zip(PlainLanes a, PlainLanes b, Operation operation) {
        for (int lane = 0; lane < lane_count; ++lane) a[lane] = operation(a[lane], b[lane]);
        return a;
    }
};

#ifdef CAROM_SSE2_LANES
struct Lanes {
    __m128 values = _mm_setzero_ps();

    Lanes() = default;
    explicit Lanes(float value) : values(_mm_set1_ps(value)) {}
    explicit Lanes(__m128 vector) : values(vector) {}
    float& operator[](int lane) { return reinterpret_cast<float*>(&values)[lane]; }
    float operator[](int lane) const { return reinterpret_cast<const float*>(&values)[lane]; }

    friend Lanes operator+(Lanes a, Lanes b) { return Lanes(_mm_add_ps(a.values, b.values)); }
    friend Lanes operator-(Lanes a, Lanes b) { return Lanes(_mm_sub_ps(a.values, b.values)); }
    friend Lanes operator*(Lanes a, Lanes b) { return Lanes(_mm_mul_ps(a.values, b.values)); }
    friend Lanes operator/(Lanes a, Lanes b) { return Lanes(_mm_div_ps(a.values, b.values)); }
    friend Lanes min(Lanes a, Lanes b) { return Lanes(_mm_min_ps(a.values, b.values)); }
    friend Lanes max(Lanes a, Lanes b) { return Lanes(_mm_max_ps(a.values, b.values)); }
    friend Lanes sqrt(Lanes a) { return Lanes(_mm_sqrt_ps(a.values)); }
    friend std::array<Lanes, lane_count> transposed(std::array<Lanes, lane_count> rows) {
        _MM_TRANSPOSE4_PS(rows[0].values, rows[1].values, rows[2].values, rows[3].values);
        return rows;
    }
};
#else
using Lanes = PlainLanes;
#endif

/// A vector of N components in each lane.
template <int N> struct Pack {
    std::array<Lanes, static_cast<std::size_t>(N)> axes;

    Lanes& operator[](int axis) { return axes[axis]; }
    Lanes operator[](int axis) const { return axes[axis]; }

    friend Pack operator+(Pack a, const Pack& b) {
        for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] + b[axis];
        return a;
    }
    friend Pack operator-(Pack a, const Pack& b) {
        for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] - b[axis];
        return a;
    }
    friend Pack operator*(Pack a, Lanes factor) {
        for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] * factor;
        return a;
    }
    friend Lanes dot(const Pack& a, const Pack& b) {
        Lanes sum = a[0] * b[0];
        for (int axis = 1; axis < N; ++axis) sum = sum + a[axis] * b[axis];
        return sum;
    }
};

inline Pack<3> cross(const Pack<3>& a, const Pack<3>& b) {
    return {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}

} // namespace carom::detail
