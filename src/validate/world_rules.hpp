#pragma once

#include <carom/definitions.hpp>

#include <optional>

namespace carom::detail {

/// The settings of a world that decide which balls and obstacles it takes.
template <int D> struct WorldRules {
    std::optional<Box<D>> box;
    bool has_cloth = false;
    std::optional<Well> well;
};

template <int D> WorldRules<D> rules_of(const WorldDef<D>& world) {
    return {world.box, world.cloth.has_value(), world.well};
}

} // namespace carom::detail
