#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace carom::detail {

/// A ball's or a wall's own coefficient, in half the size of a std::optional.
class OwnValue {
public:
    OwnValue() = default;
    explicit OwnValue(std::optional<double> value) : value_(value.value_or(absent)) {}

    [[nodiscard]] std::optional<double> get() const {
        return value_ == absent ? std::nullopt : std::optional(value_);
    }

    friend double lower_of(OwnValue a, OwnValue b, double fallback) {
        if (a.value_ == absent) return b.value_ == absent ? fallback : b.value_;
        return b.value_ == absent ? a.value_ : std::min(a.value_, b.value_);
    }

private:
    static constexpr double absent = -1;
    double value_ = absent;
};

/// A ball's collisions since it last made progress.
struct Run {
    double impulse = 0;
    std::uint32_t length = 0;
};

/// What a collision needs of a ball beside its path.
struct alignas(32) Body {
    double mass = 1;
    OwnValue restitution;
    Run run;
};

} // namespace carom::detail
