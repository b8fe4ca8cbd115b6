#pragma once

#include <carom/vec.hpp>

#include <cstdint>
#include <cstring>

namespace carom::detail {

/// Mixes numbers by their values, so that byte order and the sign of a zero do not count.
class StateHash {
public:
    void add(const auto&... values) { (mix(values), ...); }
    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    template <int D> void mix(Vec<D> vector) {
        for (int axis = 0; axis < D; ++axis) mix(vector[axis]);
    }

    // The finaliser of SplitMix64.
    void mix(double number) {
        number += 0.0;
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        state_ = (state_ ^ bits) + 0x9e3779b97f4a7c15;
        state_ = (state_ ^ state_ >> 30U) * 0xbf58476d1ce4e5b9;
        state_ = (state_ ^ state_ >> 27U) * 0x94d049bb133111eb;
        state_ ^= state_ >> 31U;
    }

    std::uint64_t state_ = 0;
};

} // namespace carom::detail
