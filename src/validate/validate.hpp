// Which definitions a world accepts: the table's ranges, and the rules that join several fields.
// Each check throws an `Error` whose message starts with its field.
#pragma once

#include "fields/checks.hpp"
#include "validate/world_rules.hpp"

#include <carom/events.hpp>

#include <string_view>

namespace carom::detail {

void validate_ball_count(std::size_t count);
void validate(const RestDef& rest);
template <int D> void validate_gravity(std::string_view name, Vec<D> gravity, bool has_cloth);
template <int D> void validate(const Motion<D>& motion);
template <int D> void validate(const ObstacleDef<D>& obstacle, const WorldRules<D>& rules);
template <int D> void validate(const WorldDef<D>& world);
template <int D> void validate(const BallDef<D>& ball, const WorldRules<D>& rules);
/// All but whether its handles name balls.
template <int D> void validate(const JointDef<D>& joint, const std::optional<Box<D>>& box);
template <int D> void validate(const Steering<D>& steering);

} // namespace carom::detail
