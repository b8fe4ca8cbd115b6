// `touch_time` for several candidates at once. Highway compiles this file once for each
// instruction set, and picks one at run time.
#include "schedule/batch_simd.hpp"

#include "motion/tolerances.hpp"

// Vectors without a size known at compile time can't be members of a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "schedule/batch_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace carom::detail::HWY_NAMESPACE {

#if HWY_HAVE_FLOAT64 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, batch_width>;
using Lanes = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t width = hn::MaxLanes(tag);

/// A vector for each candidate. `z` is unused in 2D.
template <int D> struct Vectors { Lanes x, y, z; };

template <int D> struct Paths {
    Vectors<D> position, velocity;
    Lanes time, radius;
};

template <int D> HWY_INLINE Vectors<D> splat(Vec<D> a) {
    return {hn::Set(tag, a[0]), hn::Set(tag, a[1]), hn::Set(tag, a[D - 1])};
}
template <int D> HWY_INLINE Vectors<D> operator+(const Vectors<D>& a, const Vectors<D>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <int D> HWY_INLINE Vectors<D> operator-(const Vectors<D>& a, const Vectors<D>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <int D> HWY_INLINE Vectors<D> operator*(const Vectors<D>& a, Lanes s) {
    return {a.x * s, a.y * s, a.z * s};
}
template <int D> HWY_INLINE Vectors<D> scale(const Vectors<D>& a, const Vectors<D>& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <int D> HWY_INLINE Vectors<D> round(const Vectors<D>& a) {
    return {hn::Round(a.x), hn::Round(a.y), hn::Round(a.z)};
}
template <int D> HWY_INLINE Lanes dot(const Vectors<D>& a, const Vectors<D>& b) {
    const Lanes planar = a.x * b.x + a.y * b.y;
    return D == 2 ? planar : planar + a.z * b.z;
}
template <int D> HWY_INLINE Lanes squared_cross(const Vectors<D>& a, const Vectors<D>& b) {
    const Vectors<D> c{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return D == 2 ? c.z * c.z : dot(c, c);
}

/// Two neighbouring doubles of every other row. Interleaving two of these transposes the rows,
/// which is several times faster than a gather.
template <class T> HWY_INLINE hn::Vec<T> load_pairs(T wide, const double* const* rows, int column) {
    if constexpr (hn::MaxLanes(T{}) == 2) {
        return hn::Load(wide, rows[0] + column);
    } else {
        const hn::Half<T> half;
        return hn::Combine(wide, hn::Load(half, rows[2] + column),
                           hn::Load(half, rows[0] + column));
    }
}

template <int D> HWY_INLINE Paths<D> load(const Path<D>* paths, const Index* balls) {
    static_assert(sizeof(Path<D>) == (2 * D + 2) * sizeof(double));
    const double* rows[width];
    for (std::size_t i = 0; i < width; ++i) {
        rows[i] = reinterpret_cast<const double*>(paths + balls[i]);
    }
    Lanes c[2 * D + 2];
    HWY_UNROLL(4)
    for (int column = 0; column < 2 * D + 2; column += 2) {
        const Lanes even = load_pairs(tag, rows, column);
        const Lanes odd = load_pairs(tag, rows + 1, column);
        c[column] = hn::InterleaveLower(tag, even, odd);
        c[column + 1] = hn::InterleaveUpper(tag, even, odd);
    }
    return {{c[0], c[1], c[D - 1]}, {c[D], c[D + 1], c[2 * D - 1]}, c[2 * D], c[2 * D + 1]};
}

template <bool Falls, int D>
HWY_INLINE Paths<D> anchored_at(const Paths<D>& path, const Vectors<D>& gravity, Lanes time) {
    const Lanes elapsed = time - path.time;
    if constexpr (Falls) {
        const Vectors<D> mean = path.velocity + gravity * (hn::Set(tag, 0.5) * elapsed);
        return {path.position + mean * elapsed, path.velocity + gravity * elapsed, time,
                path.radius};
    } else {
        return {path.position + path.velocity * elapsed, path.velocity, time, path.radius};
    }
}

/// For paths with one anchor, `d` apart.
template <int D>
HWY_INLINE Lanes touch_times(const Paths<D>& a, const Paths<D>& b, const Vectors<D>& d) {
    const Lanes zero = hn::Zero(tag);
    const Vectors<D> u = b.velocity - a.velocity;
    const Lanes closing = dot(d, u);
    const Lanes distance = dot(d, d);
    const Lanes fastest = hn::Max(dot(a.velocity, a.velocity), dot(b.velocity, b.velocity));
    const Lanes noise = hn::Set(tag, squared(tolerance::round_off_speed)) * distance * fastest;
    const Lanes reach = (a.radius + b.radius) * (a.radius + b.radius);
    const Lanes discriminant = reach * dot(u, u) - squared_cross(d, u);
    const auto meets =
        hn::And(hn::And(closing<zero, closing * closing> noise), discriminant > zero);
    const Lanes wait =
        hn::Max(distance - reach, zero) / (hn::Sqrt(hn::Abs(discriminant)) - closing);
    return hn::IfThenElse(meets, a.time + wait, hn::Set(tag, never));
}

template <int D, bool Falls, bool Wraps>
Meeting first_meeting(const Motions<D>& motions, const Batch<D>& batch) {
    const Path<D>& own = motions.paths[batch.ball];
    const Paths<D> ball{splat(own.position), splat(own.velocity), hn::Set(tag, own.time),
                        hn::Set(tag, own.radius)};
    const Vectors<D> gravity = splat(motions.gravity);
    const Vectors<D> centre = splat(batch.image_centre);
    const Vectors<D> period = splat(motions.space.period);
    const Vectors<D> inverse_period = splat(motions.space.inverse_period);
    const Lanes now = hn::Set(tag, batch.now);
    const hn::Rebind<std::int32_t, Tag> index_tag;

    Lanes best_time = hn::Set(tag, never);
    Lanes best_partner = hn::Zero(tag);
    for (std::size_t i = 0; i < batch.count; i += width) {
        const Index* candidates = batch.candidates + i;
        const Paths<D> others = load(motions.paths.data(), candidates);
        const Lanes start = hn::Max(ball.time, others.time);
        const Paths<D> a = anchored_at<Falls>(ball, gravity, start);
        const Paths<D> b = anchored_at<Falls>(others, gravity, start);
        Vectors<D> d = b.position - a.position;
        if constexpr (Wraps) {
            const Vectors<D> offset = anchored_at<Falls>(others, gravity, now).position - centre;
            d = d - scale(round(scale(offset, inverse_period)), period);
        }
        const Lanes time = touch_times(a, b, d);
        const Lanes partner = hn::PromoteTo(
            tag, hn::LoadU(index_tag, reinterpret_cast<const std::int32_t*>(candidates)));
        const auto earlier =
            hn::Or(time < best_time, hn::And(time == best_time, partner < best_partner));
        best_partner = hn::IfThenElse(earlier, partner, best_partner);
        best_time = hn::Min(time, best_time);
    }
    const Lanes time = hn::MinOfLanes(tag, best_time);
    const Lanes partners = hn::IfThenElse(best_time == time, best_partner, hn::Set(tag, never));
    return {hn::GetLane(time), static_cast<Index>(hn::GetLane(hn::MinOfLanes(tag, partners)))};
}

template <int D> BatchFunction<D> choose(const Motions<D>& motions) {
    const bool falls = motions.gravity != Vec<D>{};
    if (motions.space.has_period) {
        return falls ? first_meeting<D, true, true> : first_meeting<D, false, true>;
    }
    return falls ? first_meeting<D, true, false> : first_meeting<D, false, false>;
}
const char* name() { return hwy::TargetName(HWY_TARGET); }
#else
template <int D> BatchFunction<D> choose(const Motions<D>& /*motions*/) { return nullptr; }
const char* name() { return "none"; }
#endif

BatchFunction<2> choose_2d(const Motions<2>& motions) { return choose(motions); }
BatchFunction<3> choose_3d(const Motions<3>& motions) { return choose(motions); }

} // namespace carom::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::detail {

HWY_EXPORT(choose_2d);
HWY_EXPORT(choose_3d);
HWY_EXPORT(name);

BatchFunction<2> simd_batch_function(const Motions<2>& motions) {
    return HWY_DYNAMIC_DISPATCH(choose_2d)(motions);
}
BatchFunction<3> simd_batch_function(const Motions<3>& motions) {
    return HWY_DYNAMIC_DISPATCH(choose_3d)(motions);
}
const char* simd_name() { return HWY_DYNAMIC_DISPATCH(name)(); }

} // namespace carom::detail
#endif
