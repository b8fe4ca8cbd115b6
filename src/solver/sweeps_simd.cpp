// The solver's sweeps on Highway's vectors, compiled once for each instruction set.
#include "core/simd_targets.hpp"
#include "solver/blocks.hpp"
#include "solver/lanes.hpp"

#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (CAROM_UNFIT_TARGETS | CAROM_AVX_512_TARGETS)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sweeps_simd.cpp"
#include <hwy/foreach_target.h>
// After that.
#include "core/simd.hpp"

HWY_BEFORE_NAMESPACE();
#include "solver/sweeps.hpp"

namespace carom::detail::HWY_NAMESPACE {
namespace in_solver {

// Elsewhere `Min` and `Max` choose otherwise between 0 and -0.
#if CAROM_HAS_LANES && (HWY_ARCH_X86 || HWY_ARCH_WASM)
/// As `PlainLanes`, for four or eight. Interleaving works within each four.
template <std::size_t Count> struct Lanes {
    static constexpr std::size_t count = Count;
    using Four = Lanes<4>;
    using Tag = hn::FixedTag<float, Count>;
    using Floats = hn::Vec<Tag>;
    static constexpr Tag tag{};
    static constexpr hn::Half<Tag> half{};
    static constexpr hn::Repartition<double, Tag> pairs{}; ///< To move two floats as one.

    Floats values;

    static Lanes all(float value) { return {spread(tag, value)}; }
    static Lanes load(const float* from) { return {hn::LoadU(tag, from)}; }
    void store(float* to) const { hn::StoreU(values, tag, to); }
    [[nodiscard]] Four added_to(Four sum) const {
        if constexpr (Count == 4) {
            return {sum.values + values};
        } else {
            return {sum.values + hn::LowerHalf(half, values) + hn::UpperHalf(half, values)};
        }
    }

    template <std::size_t N>
    static std::array<Lanes, N> gather(const float* rows, const Index* places) {
        if constexpr (N == 2) {
            const Floats even = load_short_rows(rows, places);
            const Floats odd = load_short_rows(rows, places + 1);
            return {{{hn::OddEven(hn::DupEven(odd), even)}, {hn::OddEven(odd, hn::DupOdd(even))}}};
        } else {
            const auto [xy_01, z_01] =
                zip(load_long_rows(rows, places), load_long_rows(rows, places + 1));
            const auto [xy_23, z_23] =
                zip(load_long_rows(rows, places + 2), load_long_rows(rows, places + 3));
            const auto [x, y] = zip_pairs(xy_01, xy_23);
            return {{{x}, {y}, {zip_pairs(z_01, z_23).lower}}};
        }
    }

    template <std::size_t N>
    static void scatter(float* rows, const Index* places, const std::array<Lanes, N>& columns) {
        const auto [xy_01, xy_23] = zip(columns[0].values, columns[1].values);
        if constexpr (N == 2) {
            store_short_rows(rows, places, xy_01);
            store_short_rows(rows, places + 2, xy_23);
        } else {
            const auto [z_01, z_23] = zip(columns[2].values, columns[2].values);
            store_long_rows(rows, places, zip_pairs(xy_01, z_01));
            store_long_rows(rows, places + 2, zip_pairs(xy_23, z_23));
        }
    }

    Lanes operator+(Lanes other) const { return {values + other.values}; }
    Lanes operator-(Lanes other) const { return {values - other.values}; }
    Lanes operator*(Lanes other) const { return {values * other.values}; }
    Lanes operator/(Lanes other) const { return {values / other.values}; }

    /// Those of places 0 and 1 of each four.
    static void store_short_rows(float* rows, const Index* places, Floats both) {
        if constexpr (Count == 4) {
            const double first = hn::ExtractLane(hn::BitCast(pairs, both), 0);
            const double second = hn::ExtractLane(hn::BitCast(pairs, both), 1);
            std::memcpy(rows + places[0], &first, sizeof first);
            std::memcpy(rows + places[1], &second, sizeof second);
        } else {
            Four::store_short_rows(rows, places, hn::LowerHalf(half, both));
            Four::store_short_rows(rows, places + 4, hn::UpperHalf(half, both));
        }
    }

private:
    struct Zipped {
        Floats lower, upper;
    };

    static Zipped zip(Floats a, Floats b) {
        return {hn::InterleaveLower(tag, a, b), hn::InterleaveUpper(tag, a, b)};
    }
    static Zipped zip_pairs(Floats a, Floats b) {
        const auto first = hn::BitCast(pairs, a);
        const auto second = hn::BitCast(pairs, b);
        return {hn::BitCast(tag, hn::InterleaveLower(pairs, first, second)),
                hn::BitCast(tag, hn::InterleaveUpper(pairs, first, second))};
    }

    /// Those of places 0 and 2 of each four. Blends spare the one unit that shuffles on many CPUs.
    static Floats load_short_rows(const float* rows, const Index* places) {
        const auto repeated = [&](int lane) {
            double both = 0;
            std::memcpy(&both, rows + places[lane], sizeof both);
            return spread(pairs, both);
        };
        auto all = hn::OddEven(repeated(2), repeated(0));
        if constexpr (Count == 8)
            all = hn::ConcatUpperLower(pairs, hn::OddEven(repeated(6), repeated(4)), all);
        return hn::BitCast(tag, all);
    }

    /// That of place 0 of each four.
    static Floats load_long_rows(const float* rows, const Index* places) {
        const auto lower = Four::load(rows + std::size_t{2} * places[0]).values;
        if constexpr (Count == 4) {
            return lower;
        } else {
            return hn::Combine(tag, hn::LoadU(half, rows + std::size_t{2} * places[4]), lower);
        }
    }

    /// Those of places 0 and 1 of each four.
    static void store_long_rows(float* rows, const Index* places, Zipped two) {
        const auto store_at = [&](int lane, Four row) {
            row.store(rows + std::size_t{2} * places[lane]);
        };
        if constexpr (Count == 4) {
            store_at(0, {two.lower});
            store_at(1, {two.upper});
        } else {
            store_at(0, {hn::LowerHalf(half, two.lower)});
            store_at(4, {hn::UpperHalf(half, two.lower)});
            store_at(1, {hn::LowerHalf(half, two.upper)});
            store_at(5, {hn::UpperHalf(half, two.upper)});
        }
    }
};

template <std::size_t N> Lanes<N> min(Lanes<N> a, Lanes<N> b) {
    return {hn::Min(a.values, b.values)};
}
template <std::size_t N> Lanes<N> max(Lanes<N> a, Lanes<N> b) {
    return {hn::Max(a.values, b.values)};
}
template <std::size_t N> Lanes<N> sqrt(Lanes<N> a) { return {hn::Sqrt(a.values)}; }

using Narrow = Lanes<narrow_width>;
using Wide = Lanes<std::min(block_size, hn::MaxLanes(hn::ScalableTag<float>()))>;
#else
using Narrow = PlainLanes;
using Wide = PlainLanes;
#endif

template <int D> void sweep_at_width(const Problem<D>& problem) {
    if constexpr (Wide::count > narrow_width) {
        if (problem.width == Wide::count) return sweep_with<Wide>(problem);
    }
    sweep_with<Narrow>(problem);
}

} // namespace in_solver

void sweep_2d(const Problem<2>& problem) { in_solver::sweep_at_width(problem); }
void sweep_3d(const Problem<3>& problem) { in_solver::sweep_at_width(problem); }
Index widest() { return in_solver::Wide::count; }

} // namespace carom::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::detail {

HWY_EXPORT(sweep_2d);
HWY_EXPORT(sweep_3d);
HWY_EXPORT(widest);

void run_sweeps(const Problem<2>& problem) { HWY_DYNAMIC_DISPATCH(sweep_2d)(problem); }
void run_sweeps(const Problem<3>& problem) { HWY_DYNAMIC_DISPATCH(sweep_3d)(problem); }
Index widest_sweep() { return HWY_DYNAMIC_DISPATCH(widest)(); }

} // namespace carom::detail
#endif
