// Predicts several candidates at once, to rule out those that the ball will clearly miss. Highway
// compiles this file once for each instruction set, and picks one at run time. Multiply-adds may
// be fused here, because the few that are left go through `touch_time`.
#include "schedule/batch_simd.hpp"

#include "schedule/tuning.hpp"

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
template <int D> HWY_INLINE Vectors<D> operator-(const Vectors<D>& a, const Vectors<D>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <int D> HWY_INLINE Vectors<D> scale(const Vectors<D>& a, const Vectors<D>& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <int D> HWY_INLINE Vectors<D> round(const Vectors<D>& a) {
    return {hn::Round(a.x), hn::Round(a.y), hn::Round(a.z)};
}
template <int D>
HWY_INLINE Vectors<D> mul_add(const Vectors<D>& a, const Vectors<D>& b, const Vectors<D>& c) {
    return {hn::MulAdd(a.x, b.x, c.x), hn::MulAdd(a.y, b.y, c.y), hn::MulAdd(a.z, b.z, c.z)};
}
template <int D> HWY_INLINE Vectors<D> mul_add(const Vectors<D>& a, Lanes s, const Vectors<D>& c) {
    return mul_add(a, Vectors<D>{s, s, s}, c);
}
template <int D> HWY_INLINE Lanes dot(const Vectors<D>& a, const Vectors<D>& b) {
    const Lanes planar = hn::MulAdd(a.x, b.x, a.y * b.y);
    return D == 2 ? planar : hn::MulAdd(a.z, b.z, planar);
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

template <int D, bool Falls, bool Wraps>
std::uint64_t sift(const Motions<D>& motions, const Batch<D>& batch) {
    const Path<D>& own = motions.paths[batch.ball];
    const Vec<D> position = position_at(own, motions.gravity, batch.now);
    const Vectors<D> origin = splat(Wraps ? batch.image_centre : position);
    const Vectors<D> own_offset = splat(position - batch.image_centre);
    const Vectors<D> own_velocity = splat(own.velocity);
    const Vectors<D> gravity = splat(motions.gravity);
    const Vectors<D> back = splat(-motions.space.period);
    const Vectors<D> inverse_period = splat(motions.space.inverse_period);
    const double fastest = squared(own.velocity) + squared(motions.velocity(batch.ball, batch.now));
    const Lanes noise = hn::Set(tag, squared(tuning::sieve_speed_noise) * fastest);

    std::uint64_t kept = 0;
    for (std::size_t i = 0; i < batch.count; i += width) {
        const Paths<D> other = load(motions.paths.data(), batch.candidates + i);
        const Lanes elapsed = hn::Set(tag, batch.now) - other.time;
        Vectors<D> mean_velocity = other.velocity;
        Vectors<D> u = other.velocity - own_velocity;
        if constexpr (Falls) {
            mean_velocity = mul_add(gravity, hn::Set(tag, 0.5) * elapsed, mean_velocity);
            u = mul_add(gravity, hn::Set(tag, own.time) - other.time, u);
        }
        Vectors<D> d = mul_add(mean_velocity, elapsed, other.position - origin);
        if constexpr (Wraps) d = mul_add(round(scale(d, inverse_period)), back, d - own_offset);

        const Lanes reach = other.radius + hn::Set(tag, own.radius);
        const Lanes clearance =
            hn::MulSub(dot(d, d), hn::Set(tag, 1 - tuning::sieve_distance_slack),
                       reach * reach * hn::Set(tag, 1 + tuning::sieve_slack));
        const Lanes opening = dot(d, u);
        const Lanes speed = dot(u, u);
        auto keep = hn::MulAdd(speed, clearance, opening * hn::Abs(opening)) < hn::Zero(tag);
        if constexpr (Falls) keep = hn::Or(keep, speed < noise);
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(tag, keep, bits.data());
        kept |= std::uint64_t{bits[0]} << i;
    }
    return kept;
}

template <int D> Sieve<D> choose(const Motions<D>& motions) {
    const bool falls = motions.gravity != Vec<D>{};
    if (motions.space.has_period) {
        return falls ? sift<D, true, true> : sift<D, false, true>;
    }
    return falls ? sift<D, true, false> : sift<D, false, false>;
}
const char* name() { return hwy::TargetName(HWY_TARGET); }
#else
template <int D> Sieve<D> choose(const Motions<D>& /*motions*/) { return nullptr; }
const char* name() { return "none"; }
#endif

Sieve<2> choose_2d(const Motions<2>& motions) { return choose(motions); }
Sieve<3> choose_3d(const Motions<3>& motions) { return choose(motions); }

} // namespace carom::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom::detail {

HWY_EXPORT(choose_2d);
HWY_EXPORT(choose_3d);
HWY_EXPORT(name);

Sieve<2> simd_sieve(const Motions<2>& motions) { return HWY_DYNAMIC_DISPATCH(choose_2d)(motions); }
Sieve<3> simd_sieve(const Motions<3>& motions) { return HWY_DYNAMIC_DISPATCH(choose_3d)(motions); }
const char* simd_name() { return HWY_DYNAMIC_DISPATCH(name)(); }

} // namespace carom::detail
#endif
