// The solver's sweeps on eight lanes of AVX2. Only what follows the pragma uses those instructions,
// so all that other files share must be included before it.
#include "solver/blocks.hpp"
#include "solver/lanes.hpp"

#ifdef CAROM_WIDE_LANES
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "solver/sweeps.hpp"

namespace carom::detail {
namespace {

/// As `Lanes`.
struct WideLanes {
    static constexpr std::size_t count = 8;
    using Four = Lanes;

    __m256 values;

    static WideLanes all(float value) { return {_mm256_set1_ps(value)}; }
    static WideLanes load(const float* from) { return {_mm256_loadu_ps(from)}; }
    void store(float* to) const { _mm256_storeu_ps(to, values); }
    [[nodiscard]] Four added_to(Four sum) const {
        return sum + Lanes{_mm256_castps256_ps128(values)} +
               Lanes{_mm256_extractf128_ps(values, 1)};
    }

    template <std::size_t N>
    static std::array<WideLanes, N> gather(const float* rows, const Index* places) {
        if constexpr (N == 2) {
            const __m256 low = load_short_rows(rows, places);
            const __m256 high = load_short_rows(rows, places + 2);
            return {{{_mm256_shuffle_ps(low, high, 0x88)}, {_mm256_shuffle_ps(low, high, 0xdd)}}};
        } else {
            const __m256 first = load_long_rows(rows, places);
            const __m256 second = load_long_rows(rows, places + 1);
            const __m256 third = load_long_rows(rows, places + 2);
            const __m256 fourth = load_long_rows(rows, places + 3);
            const __m256 low = _mm256_unpacklo_ps(first, second);
            const __m256 high = _mm256_unpacklo_ps(third, fourth);
            return {{{_mm256_shuffle_ps(low, high, 0x44)},
                     {_mm256_shuffle_ps(low, high, 0xee)},
                     {_mm256_shuffle_ps(_mm256_unpackhi_ps(first, second),
                                        _mm256_unpackhi_ps(third, fourth), 0x44)}}};
        }
    }

    template <std::size_t N>
    static void scatter(float* rows, const Index* places, const std::array<WideLanes, N>& columns) {
        const __m256 low = _mm256_unpacklo_ps(columns[0].values, columns[1].values);
        const __m256 high = _mm256_unpackhi_ps(columns[0].values, columns[1].values);
        if constexpr (N == 2) {
            store_short_rows(rows, places, _mm256_castps256_ps128(low));
            store_short_rows(rows, places + 2, _mm256_castps256_ps128(high));
            store_short_rows(rows, places + 4, _mm256_extractf128_ps(low, 1));
            store_short_rows(rows, places + 6, _mm256_extractf128_ps(high, 1));
        } else {
            const __m256 z = columns[2].values;
            store_long_rows(rows, places, _mm256_shuffle_ps(low, z, 0x04));
            store_long_rows(rows, places + 1, _mm256_shuffle_ps(low, z, 0x5e));
            store_long_rows(rows, places + 2, _mm256_shuffle_ps(high, z, 0xa4));
            store_long_rows(rows, places + 3, _mm256_shuffle_ps(high, z, 0xfe));
        }
    }

private:
    static __m256 repeated(const float* row) {
        double both = 0;
        std::memcpy(&both, row, sizeof both);
        return _mm256_castpd_ps(_mm256_set1_pd(both));
    }
    /// Those of places 0, 1, 4 and 5. Blends spare the one unit that shuffles on many CPUs.
    static __m256 load_short_rows(const float* rows, const Index* places) {
        return _mm256_blend_ps(
            _mm256_blend_ps(repeated(rows + places[0]), repeated(rows + places[1]), 0xcc),
            _mm256_blend_ps(repeated(rows + places[4]), repeated(rows + places[5]), 0xcc), 0xf0);
    }
    static void store_short_rows(float* rows, const Index* places, __m128 two) {
        _mm_storel_pi(reinterpret_cast<__m64*>(rows + places[0]), two);
        _mm_storeh_pi(reinterpret_cast<__m64*>(rows + places[1]), two);
    }

    /// These two are for places 0 and 4.
    static __m256 load_long_rows(const float* rows, const Index* places) {
        return _mm256_loadu2_m128(rows + std::size_t{2} * places[4],
                                  rows + std::size_t{2} * places[0]);
    }
    static void store_long_rows(float* rows, const Index* places, __m256 two) {
        _mm256_storeu2_m128(rows + std::size_t{2} * places[4], rows + std::size_t{2} * places[0],
                            two);
    }
};

WideLanes operator+(WideLanes a, WideLanes b) { return {_mm256_add_ps(a.values, b.values)}; }
WideLanes operator-(WideLanes a, WideLanes b) { return {_mm256_sub_ps(a.values, b.values)}; }
WideLanes operator*(WideLanes a, WideLanes b) { return {_mm256_mul_ps(a.values, b.values)}; }
WideLanes operator/(WideLanes a, WideLanes b) { return {_mm256_div_ps(a.values, b.values)}; }
WideLanes min(WideLanes a, WideLanes b) { return {_mm256_min_ps(a.values, b.values)}; }
WideLanes max(WideLanes a, WideLanes b) { return {_mm256_max_ps(a.values, b.values)}; }
WideLanes sqrt(WideLanes a) { return {_mm256_sqrt_ps(a.values)}; }

} // namespace
} // namespace carom::detail

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

namespace carom::detail {

void sweep_wide(const Problem<2>& problem) { sweep_with<WideLanes>(problem); }
void sweep_wide(const Problem<3>& problem) { sweep_with<WideLanes>(problem); }

} // namespace carom::detail
#endif
