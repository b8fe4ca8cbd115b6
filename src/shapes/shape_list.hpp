// Generated from api/fields.toml by api/generate.py. Do not edit.
// The closed set of shapes.
// clang-format off
#pragma once

#include "shapes/arc.hpp"
#include "shapes/block.hpp"
#include "shapes/bowl.hpp"
#include "shapes/chain.hpp"
#include "shapes/lathe.hpp"
#include "shapes/mesh.hpp"
#include "shapes/peg.hpp"
#include "shapes/plane.hpp"
#include "shapes/pocket.hpp"
#include "shapes/polygon.hpp"

namespace carom::detail {

auto with_shape(ObstacleType type, const auto& use) {
    switch (type) {
    case ObstacleType::plane: return use(Plane{});
    case ObstacleType::chain: return use(Chain{});
    case ObstacleType::bowl: return use(Bowl{});
    case ObstacleType::pocket: return use(Pocket{});
    case ObstacleType::polygon: return use(Polygon{});
    case ObstacleType::block: return use(Block{});
    case ObstacleType::arc: return use(Arc{});
    case ObstacleType::lathe: return use(Lathe{});
    case ObstacleType::mesh: return use(Mesh{});
    default: return use(Peg{});
    }
}

} // namespace carom::detail
