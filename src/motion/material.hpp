#pragma once

#include <algorithm>
#include <optional>

namespace carom::detail {

/// A ball's or a surface's own coefficient, in half the size of a std::optional.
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

    friend double higher_of(OwnValue a, OwnValue b, double fallback) {
        const double higher = std::max(a.value_, b.value_);
        return higher == absent ? fallback : higher;
    }

private:
    static constexpr double absent = -1;
    double value_ = absent;
};

struct Material {
    OwnValue restitution;
    OwnValue friction;

    /// From a ball, a box or an obstacle.
    static Material of(const auto& thing) {
        return {OwnValue(thing.restitution), OwnValue(thing.friction)};
    }
};

} // namespace carom::detail
