// The few operations of Google Highway that the engine uses, on WebAssembly's vectors of 16 bytes.
// Highway 1.0 has no doubles for WebAssembly.
#pragma once

#include <wasm_simd128.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

#define HWY_NAMESPACE wasm
#define HWY_TARGET 1
#define HWY_SCALAR 2
#define HWY_EMU128 3
#define HWY_HAVE_FLOAT64 1
#define HWY_ONCE 1
#define HWY_INLINE inline __attribute__((always_inline))
#define HWY_NOINLINE __attribute__((noinline))
#define HWY_FLATTEN __attribute__((flatten))
#define HWY_UNLIKELY(condition) __builtin_expect(condition, 0)
#define HWY_PRAGMA(words) _Pragma(#words)
#define HWY_UNROLL(count) HWY_PRAGMA(unroll count)
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_EXPORT(function) static_assert(true)
#define HWY_DYNAMIC_DISPATCH(function) wasm::function

namespace hwy {

inline const char* TargetName(int /*target*/) { return "WASM"; }
inline std::size_t PopCount(std::uint64_t bits) { return __builtin_popcountll(bits); }
inline std::size_t Num0BitsBelowLS1Bit_Nonzero32(std::uint32_t bits) { return __builtin_ctz(bits); }

namespace wasm {

/// The first `Count` lanes of a vector.
template <class T, std::size_t Count> struct Simd {
    using Lane = T;
    typedef T Lanes __attribute__((vector_size(16)));
    static constexpr std::size_t count = Count;
};

template <class T, std::size_t> using CappedTag = Simd<T, 16 / sizeof(T)>;
template <class T, class Tag> using Rebind = Simd<T, Tag::count>;
template <class Tag> using RebindToUnsigned = Rebind<std::uint32_t, Tag>;
template <class Tag> using Lane = typename Tag::Lane;
template <class Tag> using Vec = typename Tag::Lanes;
template <class Tag> using Mask = decltype(Vec<Tag>{} == Vec<Tag>{});
using Doubles = Vec<Simd<double, 2>>;
using Floats = Vec<Simd<float, 4>>;

// Named only in code for wider vectors.
template <class Tag> using Half = Tag;
template <class Tag> void Combine(Tag, Doubles, Doubles);

template <class Tag> constexpr std::size_t MaxLanes(Tag) { return Tag::count; }

template <class Tag> HWY_INLINE Vec<Tag> Zero(Tag) { return Vec<Tag>{}; }
template <class Tag> HWY_INLINE Vec<Tag> Set(Tag, Lane<Tag> value) {
    // Hides that the value was loaded, for the reason that ../CMakeLists.txt gives.
    if (!__builtin_constant_p(value)) asm("" : "+r"(value));
    return value - Vec<Tag>{};
}
template <class Tag> HWY_INLINE Vec<Tag> Iota(Tag, Lane<Tag> first) {
    return Vec<Tag>{0, 1, 2, 3} + first;
}

template <class Tag> HWY_INLINE Vec<Tag> LoadU(Tag, const Lane<Tag>* from) {
    const bool is_whole = Tag::count * sizeof *from == 16;
    return Vec<Tag>(is_whole ? wasm_v128_load(from) : wasm_v128_load64_zero(from));
}
template <class Tag> HWY_INLINE Vec<Tag> Load(Tag tag, const Lane<Tag>* from) {
    return LoadU(tag, from);
}
template <class Tag> HWY_INLINE void StoreU(Vec<Tag> lanes, Tag, Lane<Tag>* to) {
    std::memcpy(to, &lanes, Tag::count * sizeof *to);
}

HWY_INLINE Doubles InterleaveLower(auto /*tag*/, Doubles a, Doubles b) {
    return __builtin_shufflevector(a, b, 0, 2);
}
HWY_INLINE Doubles InterleaveUpper(auto /*tag*/, Doubles a, Doubles b) {
    return __builtin_shufflevector(a, b, 1, 3);
}

template <class V> HWY_INLINE V MulAdd(V a, V b, V c) { return a * b + c; }
template <class V> HWY_INLINE V MulSub(V a, V b, V c) { return a * b - c; }
template <class V> HWY_INLINE V Neg(V a) { return -a; }
template <class V> HWY_INLINE V Min(V a, V b) { return b < a ? b : a; }
template <class V> HWY_INLINE V Max(V a, V b) { return a < b ? b : a; }
HWY_INLINE Floats Abs(Floats a) { return Floats(wasm_f32x4_abs(v128_t(a))); }
HWY_INLINE Doubles Abs(Doubles a) { return Doubles(wasm_f64x2_abs(v128_t(a))); }
HWY_INLINE Doubles Sqrt(Doubles a) { return Doubles(wasm_f64x2_sqrt(v128_t(a))); }
HWY_INLINE Doubles Round(Doubles a) { return Doubles(wasm_f64x2_nearest(v128_t(a))); }

template <class M> HWY_INLINE M Or(M a, M b) { return a | b; }
template <class M> HWY_INLINE M And(M a, M b) { return a & b; }
template <class M> HWY_INLINE M AndNot(M a, M b) { return ~a & b; }
template <class V> HWY_INLINE V IfThenElse(auto mask, V yes, V no) { return mask ? yes : no; }
template <class Tag> HWY_INLINE Mask<Tag> RebindMask(Tag, Mask<Tag> mask) { return mask; }

template <class Tag> HWY_INLINE void StoreMaskBits(Tag, Mask<Tag> mask, std::uint8_t* bits) {
    const auto all = sizeof(Lane<Tag>) == 8 ? wasm_i64x2_bitmask(v128_t(mask))
                                            : wasm_i32x4_bitmask(v128_t(mask));
    *bits = all & ((1U << Tag::count) - 1);
}

} // namespace wasm
} // namespace hwy
