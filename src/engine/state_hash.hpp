#pragma once

#include "fields/lists.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

namespace carom::detail {

/// Mixes numbers by their values, so that byte order and the sign of a zero do not count.
class StateHash {
public:
    void add(const auto&... values) { (mix(values), ...); }
    [[nodiscard]] std::uint64_t value() const { return scrambled(state_); }

private:
    template <class T> void mix_fields(const T& thing) {
        visit_fields(Of<T>{}, [this, &thing]<class F>(F /*field*/, auto member) {
            if constexpr (F::is(in_hash_if_set)) {
                if (thing.*member != T{}.*member) this->add(F::tag, thing.*member);
            } else if constexpr (!F::is(not_in_hash)) {
                this->mix(thing.*member);
            }
        });
    }
    template <Listed T> void mix(const T& thing) { mix_fields(thing); }

    /// A box's flags come after its other fields.
    template <int D> void mix(const Box<D>& box) {
        mix_fields(box);
        for (const bool periodic : box.periodic) add(periodic);
    }
    template <std::size_t D> void mix(const std::array<bool, D>& /*periodic*/) {}

    template <class T>
    requires std::is_enum_v<T>
    void mix(T choice) { mix(static_cast<int>(choice)); }
    template <class T> void mix(const std::optional<T>& value) {
        mix(value.has_value());
        if (value) mix(*value);
    }
    template <class T> void mix(const std::vector<T>& values) {
        mix(static_cast<double>(values.size()));
        for (const T& value : values) mix(value);
    }
    template <int D> void mix(Vec<D> vector) {
        for (int axis = 0; axis < D; ++axis) mix(vector[axis]);
    }

    void mix(Quaternion turn) { add(turn.x, turn.y, turn.z, turn.w); }

    // Only one product waits for the last number.
    void mix(double number) {
        number += 0.0;
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        state_ = (std::rotl(state_, 29) + scrambled(bits)) * golden;
    }

    /// SplitMix64.
    static std::uint64_t scrambled(std::uint64_t bits) {
        bits += golden;
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
        return bits ^ bits >> 31U;
    }

    static constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    std::uint64_t state_ = 0;
};

} // namespace carom::detail
