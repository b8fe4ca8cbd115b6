#pragma once

#include "support/matchers.hpp"

namespace carom::test {

/// Advances by `duration`, and gives the events of these types.
template <int D>
std::vector<Event<D>> events_in(World<D>& world, double duration, EventType types) {
    world.advance(duration, {.record = types});
    return {world.events().begin(), world.events().end()};
}

template <int D> std::vector<EventType> types_of(const std::vector<Event<D>>& events) {
    std::vector<EventType> types;
    types.reserve(events.size());
    for (const Event<D>& event : events) types.push_back(event.type);
    return types;
}

template <int D> ObstacleDef<D> bar(Vec<D> from, Vec<D> to, double radius = 0) {
    return {.type = ObstacleType::chain, .radius = radius, .points = {from, to}};
}

inline Vec2 turned(Vec2 vector, double angle) {
    return {vector.x * std::cos(angle) - vector.y * std::sin(angle),
            vector.x * std::sin(angle) + vector.y * std::cos(angle)};
}

} // namespace carom::test
