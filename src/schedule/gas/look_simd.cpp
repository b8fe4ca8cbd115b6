// `GasSchedule::look` with a sieve of several lanes. Highway compiles all of it for each
// instruction set, because the scalar parts gain as much from the newer instructions as the sieve
// does.
#include "core/simd_targets.hpp"
#include "schedule/gas/look.hpp"

#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS CAROM_UNFIT_TARGETS
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "schedule/gas/look_simd.cpp"
#include <hwy/foreach_target.h>
// After that.
#include "schedule/search/sieve_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::detail::HWY_NAMESPACE {

#if CAROM_HAS_LANES
/// These round each step, as the scalar formulas do.
template <int D> HWY_INLINE Lanes exact_dot(const Vectors<D>& a, const Vectors<D>& b) {
    const Lanes planar = a.x * b.x + a.y * b.y;
    return D == 2 ? planar : planar + a.z * b.z;
}
template <int D> HWY_INLINE Vectors<D> moved(const Vectors<D>& a, const Vectors<D>& v, Lanes time) {
    return {a.x + v.x * time, a.y + v.y * time, a.z + v.z * time};
}

/// `gas_touch_time`, bit for bit.
template <int D, bool Wraps>
HWY_INLINE Lanes touch_times(const Searcher<D>& searcher, const Path<D>& own,
                             const Paths<D>& other) {
    const Lanes zero = hn::Zero(tag);
    const Vectors<D> own_velocity = splat(own.velocity);
    const Lanes start = hn::Max(spread(tag, own.time), other.time);
    Vectors<D> d = moved(other.position, other.velocity, start - other.time) -
                   moved(splat(own.position), own_velocity, start - spread(tag, own.time));
    const Vectors<D> u = other.velocity - own_velocity;
    if constexpr (Wraps) {
        const Vectors<D> apart = moved(d, u, spread(tag, searcher.own.time) - start);
        d = d - scale(round(scale(apart, splat(searcher.space->inverse_period))),
                      splat(searcher.space->period));
    }
    const Lanes opening = exact_dot(d, u);
    const Lanes distance = exact_dot(d, d);
    const Lanes fastest =
        hn::Max(spread(tag, squared(own.velocity)), exact_dot(other.velocity, other.velocity));
    const Lanes noise = spread(tag, squared(tolerance::round_off_speed)) * distance * fastest;
    const Vectors<D> turn{d.y * u.z - d.z * u.y, d.z * u.x - d.x * u.z, d.x * u.y - d.y * u.x};
    const Lanes reach = spread(tag, own.radius) + other.radius;
    const Lanes discriminant =
        reach * reach * exact_dot(u, u) - (D == 2 ? turn.z * turn.z : exact_dot(turn, turn));
    const Lanes wait =
        hn::Max(distance - reach * reach, zero) / (hn::Sqrt(hn::Abs(discriminant)) - opening);
    const auto meet = hn::And(hn::And(opening<zero, opening * opening> noise), discriminant > zero);
    return hn::IfThenElse(meet, start + wait, spread(tag, never));
}

template <int D, bool Wraps> struct WideSieve {
    static constexpr bool wraps = Wraps;

    static Sifted sift(const Searcher<D>& searcher, const Index* candidates, std::size_t count) {
        const Vectors<D> own_position = splat(searcher.own.position);
        const Vectors<D> own_velocity = splat(searcher.own.velocity);
        const Lanes now = spread(tag, searcher.own.time);
        const Lanes own_radius = spread(tag, searcher.own.radius);
        Sifted sifted;
        for (std::size_t i = 0; i < count; i += width) {
            const Paths<D> other = load(searcher.paths, candidates + i);
            Vectors<D> d = mul_add(other.velocity, now - other.time, other.position - own_position);
            if constexpr (Wraps) {
                const Vectors<D> periods = round(scale(d, splat(searcher.space->inverse_period)));
                d = mul_add(periods, splat(-searcher.space->period), d);
            }
            const Vectors<D> u = other.velocity - own_velocity;
            const Lanes clearance = clearance_of(d, other.radius + own_radius);
            sifted.on_course |= bits_of(tag, on_course(clearance, dot(d, u), dot(u, u))) << i;
            sifted.near |= bits_of(tag, clearance < hn::Zero(tag)) << i;
        }
        return sifted;
    }

    // Lanes pay only where a sphere looks all round, which keeps two or three.
    template <bool AllRound>
    static void solve(const Searcher<D>& searcher, const Path<D>& own, const Index* candidates,
                      std::uint64_t kept, Index ball, auto& findings) {
        if (D == 2 || !AllRound)
            return PlainSieve<D, Wraps>::template solve<AllRound>(searcher, own, candidates, kept,
                                                                  ball, findings);
        do {
            std::array<Index, width> others{};
            HWY_UNROLL(4)
            for (Index& other : others) {
                other = select(kept != 0, candidates[std::countr_zero(kept) % 64], ball);
                kept &= kept - 1;
            }
            std::array<double, width> times{};
            hn::StoreU(touch_times<D, Wraps>(searcher, own, load(searcher.paths, others.data())),
                       tag, times.data());
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < width; ++i) findings.note({times[i], others[i]});
        } while (kept != 0);
    }

    template <bool AllRound>
    HWY_FLATTEN static GasEvent look(GasSchedule<D>& gas, const Motions<D>& motions, Index ball,
                                     double now, int face) {
        return gas.template look<WideSieve, AllRound>(motions, ball, now, face);
    }
};

template <int D> const GasSearches<D>* choose_searches(const Space<D>& space) {
    return space.has_period ? &searches_with<D, WideSieve<D, true>>
                            : &searches_with<D, WideSieve<D, false>>;
}
#else
template <int D> const GasSearches<D>* choose_searches(const Space<D>& /*space*/) {
    return nullptr;
}
#endif

const GasSearches<2>* choose_searches_2d(const Space<2>& space) { return choose_searches(space); }
const GasSearches<3>* choose_searches_3d(const Space<3>& space) { return choose_searches(space); }

} // namespace carom::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::detail {

HWY_EXPORT(choose_searches_2d);
HWY_EXPORT(choose_searches_3d);

const GasSearches<2>* simd_searches(const Space<2>& space) {
    return HWY_DYNAMIC_DISPATCH(choose_searches_2d)(space);
}
const GasSearches<3>* simd_searches(const Space<3>& space) {
    return HWY_DYNAMIC_DISPATCH(choose_searches_3d)(space);
}

} // namespace carom::detail
#endif
