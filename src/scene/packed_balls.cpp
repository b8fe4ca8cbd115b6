#include "scene/packed_balls.hpp"

#include "fields/lists.hpp"

#include <cstring>

namespace carom::formats {
namespace {

/// From a `BallDef` to a `BallCore`, or back.
template <class To> To core_of(const auto& from) {
    To to;
    to.position = from.position;
    to.velocity = from.velocity;
    to.radius = from.radius;
    to.mass = from.mass;
    to.group = from.group;
    to.mask = from.mask;
    to.asleep = from.asleep;
    to.pocketed = from.pocketed;
    return to;
}

} // namespace

template <int D> PackedBalls<D>::PackedBalls(std::span<const BallDef<D>> balls) {
    reserve(balls.size());
    for (const BallDef<D>& ball : balls) push_back(ball);
}

template <int D> void PackedBalls<D>::reserve(std::size_t count) {
    cores_.reserve(count);
    ends_.reserve(count);
}

template <int D> void PackedBalls<D>::push_back(const BallDef<D>& ball) {
    const auto plain = core_of<BallDef<D>>(cores_.emplace_back(core_of<BallCore<D>>(ball)));
    visit_fields(detail::Of<BallDef<D>>{}, [&]<class T>(const auto& field, T BallDef<D>::*member) {
        static_assert(std::is_trivially_copyable_v<T>);
        // A NaN differs from itself, and is then in the core already.
        if (ball.*member == plain.*member || plain.*member != BallDef<D>{}.*member) return;
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(&(ball.*member));
        others_.push_back(field.tag);
        others_.insert(others_.end(), bytes, bytes + sizeof(T));
    });
    ends_.push_back(others_.size());
}

template <int D> BallDef<D> PackedBalls<D>::operator[](std::size_t index) const {
    auto ball = core_of<BallDef<D>>(cores_[index]);
    std::size_t next = index == 0 ? 0 : ends_[index - 1];
    visit_fields(detail::Of<BallDef<D>>{}, [&]<class T>(const auto& field, T BallDef<D>::*member) {
        if (next == ends_[index] || others_[next] != field.tag) return;
        std::memcpy(static_cast<void*>(&(ball.*member)), &others_[next + 1], sizeof(T));
        next += 1 + sizeof(T);
    });
    return ball;
}

template <int D> std::vector<BallDef<D>> PackedBalls<D>::unpacked() const {
    std::vector<BallDef<D>> balls;
    balls.reserve(size());
    for (std::size_t index = 0; index < size(); ++index) balls.push_back((*this)[index]);
    return balls;
}

template class PackedBalls<2>;
template class PackedBalls<3>;

} // namespace carom::formats
