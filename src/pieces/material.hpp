#pragma once

#include <carom/definitions.hpp>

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

    [[nodiscard]] double value_or(double fallback) const {
        return value_ == absent ? fallback : value_;
    }

    friend double lower_of(OwnValue a, OwnValue b, double fallback) {
        if (a.value_ == absent) return b.value_ == absent ? fallback : b.value_;
        return b.value_ == absent ? a.value_ : std::min(a.value_, b.value_);
    }

    friend double higher_of(OwnValue a, OwnValue b, double fallback) {
        const double higher = std::max(a.value_, b.value_);
        return higher == absent ? fallback : higher;
    }

    bool operator==(const OwnValue&) const = default;
    void persist(auto& io) { io(value_); }

private:
    static constexpr double absent = -1;
    double value_ = absent;
};

/// Whom a ball or a surface meets, and the number of its material.
struct CollisionFilter {
    std::uint32_t group = 1;
    std::uint32_t mask = all_groups;
    std::uint32_t material = 0;

    /// From a ball or an obstacle.
    static CollisionFilter of(const auto& thing) {
        return {thing.group, thing.mask, thing.material};
    }
    bool operator==(const CollisionFilter&) const = default;

    [[nodiscard]] bool meets(const CollisionFilter& other) const {
        return (group & other.mask) != 0 && (mask & other.group) != 0;
    }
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
