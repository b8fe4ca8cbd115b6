// Predicts several candidates at once, to rule out those that the ball will clearly miss. Highway
// compiles this file once for each instruction set, and picks one at run time. Multiply-adds may
// be fused here, because the few that are left go through `meeting_time`.
#include "schedule/batch_simd.hpp"

#include "motion/tolerances.hpp"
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

/// Column k of the result holds the k-th double of each ball's record.
template <class Record> HWY_INLINE auto load_columns(const Record* records, const Index* balls) {
    constexpr int columns = sizeof(Record) / sizeof(double);
    const double* rows[width];
    for (std::size_t i = 0; i < width; ++i) {
        rows[i] = reinterpret_cast<const double*>(records + balls[i]);
    }
    struct {
        Lanes column[columns];
    } result;
    HWY_UNROLL(4)
    for (int column = 0; column < columns; column += 2) {
        const Lanes even = load_pairs(tag, rows, column);
        const Lanes odd = load_pairs(tag, rows + 1, column);
        result.column[column] = hn::InterleaveLower(tag, even, odd);
        result.column[column + 1] = hn::InterleaveUpper(tag, even, odd);
    }
    return result;
}

template <int D> HWY_INLINE Paths<D> load(const Path<D>* paths, const Index* balls) {
    const auto [c] = load_columns(paths, balls);
    return {{c[0], c[1], c[D - 1]}, {c[D], c[D + 1], c[2 * D - 1]}, c[2 * D], c[2 * D + 1]};
}

/// Where candidates are now, as seen from the ball.
template <int D, bool Wraps> class Viewpoint {
public:
    Viewpoint(const Motions<D>& motions, const Batch<D>& batch) {
        const Vec<D> position = motions.position(batch.ball, batch.now);
        origin_ = splat(Wraps ? batch.image_centre : position);
        own_offset_ = splat(position - batch.image_centre);
        back_ = splat(-motions.space.period);
        inverse_period_ = splat(motions.space.inverse_period);
    }

    [[nodiscard]] HWY_INLINE Vectors<D>
    separation(const Vectors<D>& anchor, const Vectors<D>& mean_velocity, Lanes elapsed) const {
        const Vectors<D> d = mul_add(mean_velocity, elapsed, anchor - origin_);
        if constexpr (!Wraps) return d;
        return mul_add(round(scale(d, inverse_period_)), back_, d - own_offset_);
    }

private:
    Vectors<D> origin_, own_offset_, back_, inverse_period_;
};

/// The squared distance less the squared reach, erring low.
template <int D> HWY_INLINE Lanes clearance_of(const Vectors<D>& d, Lanes reach) {
    return hn::MulSub(dot(d, d), hn::Set(tag, 1 - tuning::sieve_distance_slack),
                      reach * reach * hn::Set(tag, 1 + tuning::sieve_slack));
}

/// Whether a straight path comes within reach. `opening` is d.u, and `speed` is u.u.
HWY_INLINE auto on_course(Lanes clearance, Lanes opening, Lanes speed) {
    return hn::MulAdd(speed, clearance, opening * hn::Abs(opening)) < hn::Zero(tag);
}

template <class T> HWY_INLINE std::uint64_t bits_of(T lanes, hn::Mask<T> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(lanes, mask, bits.data());
    return bits[0];
}

/// For balls that all have one acceleration.
template <int D, bool Falls, bool Wraps>
std::uint64_t sift(const Motions<D>& motions, Batch<D>& batch) {
    const Path<D>& own = motions.paths[batch.ball];
    const Viewpoint<D, Wraps> viewpoint(motions, batch);
    const Vectors<D> own_velocity = splat(own.velocity);
    const Vectors<D> gravity = splat(motions.gravity);
    const double fastest = squared(own.velocity) + squared(motions.velocity(batch.ball, batch.now));
    const Lanes noise = hn::Set(tag, squared(tuning::sieve_speed_noise) * fastest);

    std::uint64_t kept = 0;
    std::uint64_t near = 0;
    for (std::size_t i = 0; i < batch.count; i += width) {
        const Paths<D> other = load(motions.paths.data(), batch.candidates + i);
        const Lanes elapsed = hn::Set(tag, batch.now) - other.time;
        Vectors<D> mean_velocity = other.velocity;
        Vectors<D> u = other.velocity - own_velocity;
        if constexpr (Falls) {
            mean_velocity = mul_add(gravity, hn::Set(tag, 0.5) * elapsed, mean_velocity);
            u = mul_add(gravity, hn::Set(tag, own.time) - other.time, u);
        }
        const Vectors<D> d = viewpoint.separation(other.position, mean_velocity, elapsed);
        const Lanes clearance = clearance_of(d, other.radius + hn::Set(tag, own.radius));
        auto keep = on_course(clearance, dot(d, u), dot(u, u));
        if constexpr (Falls) keep = hn::Or(keep, dot(u, u) < noise);
        kept |= bits_of(tag, keep) << i;
        near |= bits_of(tag, clearance < hn::Zero(tag)) << i;
    }
    batch.touching += hwy::PopCount(near << (64 - batch.count));
    return kept;
}

/// Recognises the ball itself and its first few latched partners among candidates.
class Latched {
public:
    Latched(std::span<const Index> partners, Index ball) {
        const std::size_t count = std::min(partners.size(), known_.size() - 1);
        for (std::size_t i = 0; i + 1 < known_.size(); ++i) {
            known_[i] = select(i < count, partners.data()[i], ball);
        }
        known_.back() = ball;
    }

    [[nodiscard]] HWY_INLINE std::uint64_t among(const Index* candidates) const {
        const hn::Rebind<Index, Tag> index_tag;
        const auto balls = hn::LoadU(index_tag, candidates);
        auto found = balls == hn::Set(index_tag, known_[0]);
        HWY_UNROLL(8)
        for (std::size_t i = 1; i < known_.size(); ++i) {
            found = hn::Or(found, balls == hn::Set(index_tag, known_[i]));
        }
        return bits_of(index_tag, found);
    }

private:
    /// A set always has room for this many less one, so they can be read without a branch.
    std::array<Index, SmallSets::capacity + 1> known_{};
};

/// For balls with accelerations of their own. A path is taken as straight up to the horizon, and
/// the reach grows by as much as it can bend.
template <int D, bool Wraps> std::uint64_t sift_mixed(const Motions<D>& motions, Batch<D>& batch) {
    const Viewpoint<D, Wraps> viewpoint(motions, batch);
    const Vectors<D> own_velocity = splat(motions.velocity(batch.ball, batch.now));
    const Vectors<D> own_acceleration = splat(motions.acceleration(batch.ball));
    const Lanes own_radius = hn::Set(tag, motions.paths[batch.ball].radius);
    const Lanes limit = hn::Set(tag, std::min(batch.limit, squared(tolerance::largest_number)));
    const Lanes now = hn::Set(tag, batch.now);
    const Lanes half = hn::Set(tag, 0.5);
    const Lanes slow = hn::Set(tag, squared(motions.threshold_speed) * (1 - tuning::sieve_slack));
    const Latched latched(motions.latches[batch.ball], batch.ball);
    const Lanes zero = hn::Zero(tag);

    std::uint64_t kept = 0;
    for (std::size_t i = 0; i < batch.count; i += width) {
        const Paths<D> other = load(motions.paths.data(), batch.candidates + i);
        const auto [drive] = load_columns(motions.drives.data(), batch.candidates + i);
        const Vectors<D> acceleration{drive[0], drive[1], drive[D - 1]};
        const Lanes elapsed = now - other.time;
        const Lanes horizon = hn::Min(drive[D], limit) - now;
        const Vectors<D> d = viewpoint.separation(
            other.position, mul_add(acceleration, half * elapsed, other.velocity), elapsed);
        const Vectors<D> u = mul_add(acceleration, elapsed, other.velocity - own_velocity);
        const Vectors<D> a = acceleration - own_acceleration;
        const Lanes bend = hn::Abs(a.x) + hn::Abs(a.y) + (D == 2 ? zero : hn::Abs(a.z));
        const Lanes clearance =
            clearance_of(d, hn::MulAdd(bend, half * horizon * horizon, other.radius + own_radius));
        const Lanes opening = dot(d, u);
        const Lanes speed = dot(u, u);
        const Lanes last_opening = hn::MulAdd(speed, horizon, opening);
        const auto in_time = hn::Or(last_opening > zero,
                                    hn::MulAdd(opening + last_opening, horizon, clearance) < zero);
        const auto meets = hn::And(on_course(clearance, opening, speed), in_time);
        // Most neighbours in a pile are latched and slow, and so the solver's business.
        const std::uint64_t calm = bits_of(tag, hn::And(speed < slow, bend == zero));
        const std::uint64_t near = bits_of(tag, hn::Or(clearance < zero, meets));
        kept |= (near & ~(calm & latched.among(batch.candidates + i))) << i;
    }
    return kept;
}

template <int D, bool Wraps> Sieve<D> choose_for_paths(const Motions<D>& motions) {
    if (motions.is_mixed()) return sift_mixed<D, Wraps>;
    return motions.gravity != Vec<D>{} ? sift<D, true, Wraps> : sift<D, false, Wraps>;
}

template <int D> Sieve<D> choose(const Motions<D>& motions) {
    return motions.space.has_period ? choose_for_paths<D, true>(motions)
                                    : choose_for_paths<D, false>(motions);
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
