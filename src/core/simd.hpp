// What all users of Highway share. It includes this once for each instruction set.
#if defined(CAROM_SIMD_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_HPP
#undef CAROM_SIMD_HPP
#else
#define CAROM_SIMD_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

// Whether this instruction set has true vectors, and doubles in them.
#define CAROM_HAS_LANES (HWY_HAVE_FLOAT64 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128)

HWY_BEFORE_NAMESPACE();
namespace carom::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// `value` in every lane. Use it in place of `hn::Set`.
template <class T> HWY_INLINE hn::Vec<T> spread(T lanes, hn::TFromD<T> value) {
#if HWY_ARCH_WASM
    // Hides that the value was loaded, for the reason that bindings/js/wasm/CMakeLists.txt gives.
    if (!__builtin_constant_p(value)) asm("" : "+r"(value));
#endif
    return hn::Set(lanes, value);
}

/// A bit for each of up to eight lanes.
template <class T> HWY_INLINE std::uint64_t bits_of(T lanes, hn::Mask<T> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(lanes, mask, bits.data());
    return bits[0];
}

} // namespace carom::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
