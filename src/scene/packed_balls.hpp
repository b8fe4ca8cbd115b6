// A `BallDef` is several times the size of what most balls set, and a file may have millions.
#pragma once

#include <carom/definitions.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace carom::formats {

/// The fields of a `BallDef` that loading a scene may change, or needs for its overlaps.
template <int D> struct BallCore {
    Vec<D> position{};
    Vec<D> velocity{};
    double radius = 0;
    double mass = 1;
    std::uint32_t group = 1;
    std::uint32_t mask = all_groups;
    bool asleep = false;
    bool pocketed = false;
};

/// A list of balls that keeps their other fields only where they differ from the defaults.
template <int D> class PackedBalls {
public:
    PackedBalls() = default;
    explicit PackedBalls(std::span<const BallDef<D>> balls);

    void push_back(const BallDef<D>& ball);
    void reserve(std::size_t count);

    [[nodiscard]] std::size_t size() const { return cores_.size(); }
    [[nodiscard]] BallDef<D> operator[](std::size_t index) const;
    [[nodiscard]] std::vector<BallDef<D>> unpacked() const;
    [[nodiscard]] std::span<BallCore<D>> cores() { return cores_; }
    [[nodiscard]] std::span<const BallCore<D>> cores() const { return cores_; }

private:
    std::vector<BallCore<D>> cores_;
    std::vector<std::uint8_t> others_; ///< For each such field its tag, and then its bytes.
    std::vector<std::size_t> ends_;    ///< Of each ball's part of `others_`.
};

extern template class PackedBalls<2>;
extern template class PackedBalls<3>;

} // namespace carom::formats
