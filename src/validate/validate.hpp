// The one place that says which numbers a world accepts. Each check throws `Error`, with a
// message that starts with the name of the field.
#pragma once

#include <carom/definitions.hpp>

#include <string_view>

namespace carom::detail {

void validate_number(std::string_view name, double value);
void validate_restitution(std::string_view name, double value);
void validate_not_negative(std::string_view name, double value);
void validate_ball_count(std::size_t count);
void validate(const RestDef& rest);
template <int D> void validate_gravity(std::string_view name, Vec<D> gravity, bool is_table);
template <int D> void validate_vector(std::string_view name, Vec<D> vector);
template <int D> void validate(const Motion<D>& motion);
template <int D> void validate(const ObstacleDef<D>& obstacle, const std::optional<Box<D>>& box);
template <int D> void validate(const WorldDef<D>& world);
template <int D> void validate(const BallDef<D>& ball, const std::optional<Box<D>>& box);

} // namespace carom::detail
