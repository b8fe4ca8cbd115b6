// The world that C holds, and the few shapes that the calls on it have.
#pragma once

#include "c_api/from_c.hpp"
#include "c_api/to_c.hpp"

#include <carom/world.hpp>

#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace carom::c_api {

// The npm package has a module for each number of dimensions, so that a page fetches only one.
#ifdef CAROM_ONLY_DIMENSIONS
using AnyWorld = std::variant<World<CAROM_ONLY_DIMENSIONS>>;
#else
using AnyWorld = std::variant<World2, World3>;
#endif

/// What the calls have lent, one store for each. Their memory serves again in the next frame.
struct Lent {
    std::vector<carom_event> events;
    std::vector<carom_ball_id> balls;
    std::vector<BallId> ball_ids;
    std::tuple<std::vector<Vec2>, std::vector<Vec3>> positions;
    std::vector<Quaternion> orientations;
    std::vector<double> angles;
    std::vector<carom_obstacle_id> obstacles;
    std::vector<carom_joint_id> joints;
    std::vector<carom_contact_force> contacts;
    std::vector<carom_thing> overlapping;
    std::vector<carom_thing> overlapping_box;
    std::vector<carom_leg> legs;
    std::vector<std::uint8_t> snapshot;
    Arrays definition;
    Arrays obstacle;
};

} // namespace carom::c_api

struct carom_world {
    carom::c_api::AnyWorld world;
    std::string attachment{};

    mutable carom::c_api::Lent lent{};
};

namespace carom::c_api {

/// Calls `body` with the `World2` or the `World3`.
template <Is<carom_world> Handle, class Body>
carom_status with_world(const char* function, Handle* handle, const Body& body) noexcept {
    return guarded(function, [&] { std::visit(body, pointee("world", handle).world); });
}

/// The same, and what `body` returns goes to `out`.
template <class C, class Body>
carom_status read_world(const char* function, const carom_world* handle, C* out,
                        const Body& body) noexcept {
    return with_world(function, handle, [&](const auto& world) {
        C& result = pointee("the pointer for the result", out);
        result = to_c<C>(body(world));
    });
}

/// The same for a list, which is kept in the world's `store`.
template <class C, class Body>
carom_status lend_list(const char* function, const carom_world* handle, std::vector<C> Lent::*store,
                       const C** items, size_t* count, const Body& body) noexcept {
    return with_world(function, handle, [&](const auto& world) {
        pointee("the pointer for the list", items);
        pointee("count", count);
        const auto& found = body(world);
        std::vector<C>& kept = handle->lent.*store;
        kept.clear();
        for (const auto& item : found) kept.push_back(to_c<C>(item));
        *items = kept.data();
        *count = kept.size();
    });
}

} // namespace carom::c_api
