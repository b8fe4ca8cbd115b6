// Generated from api/fields.toml by api/generate.py. Do not edit.
// The names of the enumerations' values, and the fields of the structs that are saved.
// clang-format off
#pragma once

#include "fields/field.hpp"

#include <carom/options.hpp>

namespace carom::detail {

inline constexpr std::array<std::string_view, 10> obstacle_type_names{
    "peg", "plane", "chain", "bowl", "pocket", "polygon", "block", "arc", "lathe", "mesh"};
constexpr auto& names_of(Of<ObstacleType>) { return obstacle_type_names; }

inline constexpr std::array<std::string_view, 3> joint_type_names{
    "rope", "rod", "spring"};
constexpr auto& names_of(Of<JointType>) { return joint_type_names; }

inline constexpr std::array<std::string_view, 6> wall_names{
    "xmin", "xmax", "ymin", "ymax", "zmin", "zmax"};
constexpr auto& names_of(Of<Wall>) { return wall_names; }

inline constexpr std::array<std::string_view, 4> kind_names{
    "none", "ball", "wall", "obstacle"};
constexpr auto& names_of(Of<Kind>) { return kind_names; }

inline constexpr std::array<std::string_view, 11> event_type_names{
    "hit", "contact_begin", "contact_end", "sensor_enter", "sensor_exit", "sleep", "wake", "jam",
    "pocket", "taut", "pour"};
constexpr auto& names_of(Of<EventType>) { return event_type_names; }

inline constexpr std::array<std::string_view, 4> stop_names{
    "reached", "budget", "rest", "event"};
constexpr auto& names_of(Of<Stop>) { return stop_names; }

inline constexpr std::array<std::string_view, 3> billiards_names{
    "pool", "snooker", "carom"};
constexpr auto& names_of(Of<Billiards>) { return billiards_names; }

template <int D> void visit_fields(Of<Box<D>>, const auto& visit) {
    using T = Box<D>;
    visit(Field<1>{"min"}, &T::min);
    visit(Field<2>{"max"}, &T::max);
    visit(Field<3>{"periodic"}, &T::periodic);
    visit(Field<4>{"restitution", {0, 1}}, &T::restitution);
    visit(Field<5>{"friction", allowed::not_negative}, &T::friction);
    visit(Field<6>{"material"}, &T::material);
    visit(Field<7, in_hash_if_set>{"restitution_falloff", allowed::not_negative}, &T::restitution_falloff);
    visit(Field<8, in_hash_if_set>{"tangential_restitution", {0, 1}}, &T::tangential_restitution);
    visit(Field<9, in_hash_if_set>{"temperature", allowed::positive}, &T::temperature);
    visit(Field<10, in_hash_if_set>{"shear_rate"}, &T::shear_rate);
}

void visit_fields(Of<MaterialPair>, const auto& visit) {
    using T = MaterialPair;
    visit(Field<1>{"a"}, &T::a);
    visit(Field<2>{"b"}, &T::b);
    visit(Field<3>{"restitution", {0, 1}}, &T::restitution);
    visit(Field<4>{"friction", allowed::not_negative}, &T::friction);
    visit(Field<5, in_hash_if_set>{"restitution_falloff", allowed::not_negative}, &T::restitution_falloff);
    visit(Field<6, in_hash_if_set>{"tangential_restitution", {0, 1}}, &T::tangential_restitution);
}

void visit_fields(Of<ClothDef>, const auto& visit) {
    using T = ClothDef;
    visit(Field<1>{"sliding", allowed::not_negative}, &T::sliding);
    visit(Field<2>{"rolling", allowed::not_negative}, &T::rolling);
    visit(Field<3>{"spinning", allowed::not_negative}, &T::spinning);
    visit(Field<4>{"gravity", allowed::positive}, &T::gravity);
    visit(Field<5>{"ball_throw"}, &T::ball_throw);
    visit(Field<6>{"cushion_height", {1, 2}}, &T::cushion_height);
}

template <int D> void visit_fields(Of<GravityChange<D>>, const auto& visit) {
    using T = GravityChange<D>;
    visit(Field<1>{"time"}, &T::time);
    visit(Field<2>{"gravity"}, &T::gravity);
}

template <int D> void visit_fields(Of<Oscillation<D>>, const auto& visit) {
    using T = Oscillation<D>;
    visit(Field<1>{"amplitude"}, &T::amplitude);
    visit(Field<2>{"period", allowed::positive}, &T::period);
    visit(Field<3>{"phase"}, &T::phase);
}

template <int D> void visit_fields(Of<Motion<D>>, const auto& visit) {
    using T = Motion<D>;
    visit(Field<9>{"velocity"}, &T::velocity);
    visit(Field<10>{"angular_velocity"}, &T::angular_velocity);
    visit(Field<11>{"pivot"}, &T::pivot);
    visit(Field<12>{"duration", allowed::not_negative}, &T::duration);
    visit(Field<36>{"oscillation"}, &T::oscillation);
}

void visit_fields(Of<Thermostat>, const auto& visit) {
    using T = Thermostat;
    visit(Field<1>{"temperature", allowed::positive}, &T::temperature);
    visit(Field<2>{"rate", allowed::not_negative}, &T::rate);
}

void visit_fields(Of<Well>, const auto& visit) {
    using T = Well;
    visit(Field<1>{"range", {1, 10}}, &T::range);
    visit(Field<2>{"depth"}, &T::depth);
}

template <int D> void visit_fields(Of<Attractor<D>>, const auto& visit) {
    using T = Attractor<D>;
    visit(Field<1>{"position"}, &T::position);
    visit(Field<2>{"strength"}, &T::strength);
    visit(Field<3>{"radius", allowed::positive}, &T::radius);
}

template <int D> void visit_fields(Of<ZoneDef<D>>, const auto& visit) {
    using T = ZoneDef<D>;
    visit(Field<1>{"gravity"}, &T::gravity);
    visit(Field<2>{"drag", allowed::not_negative}, &T::drag);
    visit(Field<3>{"quadratic_drag", allowed::not_negative}, &T::quadratic_drag);
    visit(Field<4>{"wind"}, &T::wind);
    visit(Field<5>{"deceleration", allowed::not_negative}, &T::deceleration);
}

void visit_fields(Of<HingeMotor>, const auto& visit) {
    using T = HingeMotor;
    visit(Field<1>{"speed"}, &T::speed);
    visit(Field<2>{"torque", allowed::not_negative}, &T::torque);
}

void visit_fields(Of<HingeDef>, const auto& visit) {
    using T = HingeDef;
    visit(Field<1>{"inertia", allowed::positive_mass}, &T::inertia);
    visit(Field<2>{"axis"}, &T::axis);
    visit(Field<3>{"angle"}, &T::angle);
    visit(Field<4>{"limits"}, &T::limits);
    visit(Field<5>{"stiffness", allowed::not_negative}, &T::stiffness);
    visit(Field<6>{"damping", allowed::not_negative}, &T::damping);
    visit(Field<7>{"motor"}, &T::motor);
}

void visit_fields(Of<SliderMotor>, const auto& visit) {
    using T = SliderMotor;
    visit(Field<1>{"speed"}, &T::speed);
    visit(Field<2>{"force", allowed::not_negative}, &T::force);
}

template <int D> void visit_fields(Of<SliderDef<D>>, const auto& visit) {
    using T = SliderDef<D>;
    visit(Field<1>{"mass", allowed::positive_mass}, &T::mass);
    visit(Field<2>{"axis"}, &T::axis);
    visit(Field<3>{"offset"}, &T::offset);
    visit(Field<4>{"limits"}, &T::limits);
    visit(Field<5>{"stiffness", allowed::not_negative}, &T::stiffness);
    visit(Field<6>{"damping", allowed::not_negative}, &T::damping);
    visit(Field<7>{"motor"}, &T::motor);
    visit(Field<8>{"gravity_scale"}, &T::gravity_scale);
}

template <int D> void visit_fields(Of<ObstacleDef<D>>, const auto& visit) {
    using T = ObstacleDef<D>;
    visit(Field<1>{"type"}, &T::type);
    visit(Field<2>{"position"}, &T::position);
    visit(Field<3>{"radius"}, &T::radius);
    visit(Field<4>{"normal"}, &T::normal);
    visit(Field<20, in_hash_if_set>{"axis"}, &T::axis);
    visit(Field<5>{"points"}, &T::points);
    visit(Field<6>{"closed"}, &T::closed);
    visit(Field<21, in_hash_if_set>{"size", allowed::not_negative}, &T::size);
    visit(Field<22, in_hash_if_set>{"angles"}, &T::angles);
    visit(Field<23, not_in_hash | not_in_resume>{"vertices"}, &T::vertices);
    visit(Field<24, not_in_hash | not_in_resume>{"triangles"}, &T::triangles);
    visit(Field<25, in_hash_if_set>{"orientation"}, &T::orientation);
    visit(Field<26, in_hash_if_set>{"scale", allowed::positive}, &T::scale);
    visit(Field<27, in_hash_if_set>{"one_way"}, &T::one_way);
    visit(Field<29, in_hash_if_set>{"capture_speed", allowed::not_negative}, &T::capture_speed);
    visit(Field<37, in_hash_if_set>{"removes"}, &T::removes);
    visit(Field<7>{"restitution", {0, 1}}, &T::restitution);
    visit(Field<8>{"friction", allowed::not_negative}, &T::friction);
    visit(Field<9>{"velocity"}, &T::velocity);
    visit(Field<10>{"angular_velocity"}, &T::angular_velocity);
    visit(Field<11>{"pivot"}, &T::pivot);
    visit(Field<12>{"duration", allowed::not_negative}, &T::duration);
    visit(Field<36, in_hash_if_set>{"oscillation"}, &T::oscillation);
    visit(Field<28, in_hash_if_set>{"surface_velocity"}, &T::surface_velocity);
    visit(Field<13>{"kick", allowed::not_negative}, &T::kick);
    visit(Field<14, not_in_hash>{"sensor"}, &T::sensor);
    visit(Field<15>{"group"}, &T::group);
    visit(Field<16>{"mask"}, &T::mask);
    visit(Field<17>{"material"}, &T::material);
    visit(Field<30, in_hash_if_set>{"restitution_falloff", allowed::not_negative}, &T::restitution_falloff);
    visit(Field<34, in_hash_if_set>{"tangential_restitution", {0, 1}}, &T::tangential_restitution);
    visit(Field<35, in_hash_if_set>{"temperature", allowed::positive}, &T::temperature);
    visit(Field<31, in_hash_if_set>{"zone"}, &T::zone);
    visit(Field<32, in_hash_if_set>{"hinge"}, &T::hinge);
    visit(Field<33, in_hash_if_set>{"slider"}, &T::slider);
    visit(Field<18, not_in_hash>{"user"}, &T::user);
}

void visit_fields(Of<RestDef>, const auto& visit) {
    using T = RestDef;
    visit(Field<1>{"tick", allowed::positive_rest}, &T::tick);
    visit(Field<2>{"speed", allowed::positive_rest}, &T::speed);
    visit(Field<3>{"sleep"}, &T::sleep);
}

template <int D> void visit_fields(Of<BallDef<D>>, const auto& visit) {
    using T = BallDef<D>;
    visit(Field<1>{"position"}, &T::position);
    visit(Field<2>{"velocity"}, &T::velocity);
    visit(Field<3>{"radius", allowed::positive}, &T::radius);
    visit(Field<4>{"mass", allowed::positive_mass}, &T::mass);
    visit(Field<5>{"restitution", {0, 1}}, &T::restitution);
    visit(Field<6>{"friction", allowed::not_negative}, &T::friction);
    visit(Field<7>{"angular_velocity"}, &T::angular_velocity);
    visit(Field<18, not_in_hash>{"orientation"}, &T::orientation);
    visit(Field<8>{"inertia", {1e-06, 1e+06}}, &T::inertia);
    visit(Field<9>{"asleep"}, &T::asleep);
    visit(Field<10>{"pocketed"}, &T::pocketed);
    visit(Field<11>{"group"}, &T::group);
    visit(Field<12>{"mask"}, &T::mask);
    visit(Field<13>{"material"}, &T::material);
    visit(Field<14>{"gravity_scale"}, &T::gravity_scale);
    visit(Field<15>{"growth"}, &T::growth);
    visit(Field<16>{"final_radius", allowed::positive}, &T::final_radius);
    visit(Field<19, in_hash_if_set>{"restitution_falloff", allowed::not_negative}, &T::restitution_falloff);
    visit(Field<27, in_hash_if_set>{"tangential_restitution", {0, 1}}, &T::tangential_restitution);
    visit(Field<20, in_hash_if_set>{"drag", allowed::not_negative}, &T::drag);
    visit(Field<21, in_hash_if_set>{"quadratic_drag", allowed::not_negative}, &T::quadratic_drag);
    visit(Field<22, in_hash_if_set>{"angular_drag", allowed::not_negative}, &T::angular_drag);
    visit(Field<23, in_hash_if_set>{"deceleration", allowed::not_negative}, &T::deceleration);
    visit(Field<24, in_hash_if_set>{"force"}, &T::force);
    visit(Field<25, in_hash_if_set>{"torque"}, &T::torque);
    visit(Field<26, in_hash_if_set>{"max_speed", allowed::positive}, &T::max_speed);
    visit(Field<17, not_in_hash>{"user"}, &T::user);
}

template <int D> void visit_fields(Of<Source<D>>, const auto& visit) {
    using T = Source<D>;
    visit(Field<1>{"ball"}, &T::ball);
    visit(Field<2>{"min"}, &T::min);
    visit(Field<3>{"max"}, &T::max);
    visit(Field<4>{"rate", allowed::positive}, &T::rate);
    visit(Field<5>{"count"}, &T::count);
}

template <int D> void visit_fields(Of<WorldDef<D>>, const auto& visit) {
    using T = WorldDef<D>;
    visit(Field<1>{"box"}, &T::box);
    visit(Field<2, not_in_resume>{"gravity"}, &T::gravity);
    visit(Field<3, not_in_resume>{"timeline"}, &T::timeline);
    visit(Field<4>{"time"}, &T::time);
    visit(Field<5>{"restitution", {0, 1}}, &T::restitution);
    visit(Field<6>{"friction", allowed::not_negative}, &T::friction);
    visit(Field<7>{"rolling_resistance", allowed::not_negative}, &T::rolling_resistance);
    visit(Field<8>{"deceleration", allowed::not_negative}, &T::deceleration);
    visit(Field<9, not_in_resume>{"rest"}, &T::rest);
    visit(Field<10>{"materials"}, &T::materials);
    visit(Field<11>{"cloth"}, &T::cloth);
    visit(Field<12, in_hash_if_set>{"drag", allowed::not_negative}, &T::drag);
    visit(Field<13, in_hash_if_set>{"quadratic_drag", allowed::not_negative}, &T::quadratic_drag);
    visit(Field<14, in_hash_if_set>{"angular_drag", allowed::not_negative}, &T::angular_drag);
    visit(Field<15, in_hash_if_set>{"wind"}, &T::wind);
    visit(Field<16, in_hash_if_set>{"attractors"}, &T::attractors);
    visit(Field<17, in_hash_if_set>{"path_tolerance", {1e-10, 0.1}}, &T::path_tolerance);
    visit(Field<18, in_hash_if_set>{"restitution_falloff", allowed::not_negative}, &T::restitution_falloff);
    visit(Field<19, in_hash_if_set>{"tangential_restitution", {0, 1}}, &T::tangential_restitution);
    visit(Field<20, in_hash_if_set>{"thermostat"}, &T::thermostat);
    visit(Field<21, in_hash_if_set>{"well"}, &T::well);
    visit(Field<22, in_hash_if_set>{"sources"}, &T::sources);
    visit(Field<23, in_hash_if_set>{"seed"}, &T::seed);
}

void visit_fields(Of<BallId>, const auto& visit) {
    using T = BallId;
    visit(Field<1>{"index"}, &T::index);
    visit(Field<2>{"generation"}, &T::generation);
}

void visit_fields(Of<ObstacleId>, const auto& visit) {
    using T = ObstacleId;
    visit(Field<1>{"index"}, &T::index);
    visit(Field<2>{"generation"}, &T::generation);
}

void visit_fields(Of<JointId>, const auto& visit) {
    using T = JointId;
    visit(Field<1>{"index"}, &T::index);
    visit(Field<2>{"generation"}, &T::generation);
}

template <int D> void visit_fields(Of<JointDef<D>>, const auto& visit) {
    using T = JointDef<D>;
    visit(Field<1>{"type"}, &T::type);
    visit(Field<2>{"a"}, &T::a);
    visit(Field<3>{"b"}, &T::b);
    visit(Field<4>{"anchor"}, &T::anchor);
    visit(Field<5>{"length", allowed::not_negative}, &T::length);
    visit(Field<6>{"stiffness", allowed::not_negative}, &T::stiffness);
    visit(Field<7>{"damping", allowed::not_negative}, &T::damping);
    visit(Field<8>{"restitution", {0, 1}}, &T::restitution);
    visit(Field<9, not_in_hash>{"user"}, &T::user);
}

template <int D> void visit_fields(Of<Steering<D>>, const auto& visit) {
    using T = Steering<D>;
    visit(Field<1>{"target"}, &T::target);
    visit(Field<2>{"max_force", allowed::not_negative}, &T::max_force);
    visit(Field<3>{"velocity"}, &T::velocity);
    visit(Field<4>{"duration", allowed::not_negative}, &T::duration);
    visit(Field<5>{"lag", allowed::positive}, &T::lag);
}

void visit_fields(Of<Thing>, const auto& visit) {
    using T = Thing;
    visit(Field<1>{"kind"}, &T::kind);
    visit(Field<2>{"wall"}, &T::wall);
    visit(Field<3>{"ball"}, &T::ball);
    visit(Field<4>{"obstacle"}, &T::obstacle);
}

template <int D> void visit_fields(Of<Event<D>>, const auto& visit) {
    using T = Event<D>;
    visit(Field<1>{"time"}, &T::time);
    visit(Field<2>{"type"}, &T::type);
    visit(Field<3>{"ball"}, &T::ball);
    visit(Field<4>{"other"}, &T::other);
    visit(Field<5>{"point"}, &T::point);
    visit(Field<6>{"normal"}, &T::normal);
    visit(Field<7>{"impulse"}, &T::impulse);
    visit(Field<8>{"closing_speed"}, &T::closing_speed);
    visit(Field<9>{"joint"}, &T::joint);
}

void visit_fields(Of<CollisionCounts>, const auto& visit) {
    using T = CollisionCounts;
    visit(Field<1>{"ball"}, &T::ball);
    visit(Field<2>{"wall"}, &T::wall);
    visit(Field<3>{"obstacle"}, &T::obstacle);
    visit(Field<4>{"well"}, &T::well);
}

void visit_fields(Of<Turnover>, const auto& visit) {
    using T = Turnover;
    visit(Field<1>{"poured"}, &T::poured);
    visit(Field<2>{"removed"}, &T::removed);
}

void visit_fields(Of<CollisionSums>, const auto& visit) {
    using T = CollisionSums;
    visit(Field<1>{"virial"}, &T::virial);
    visit(Field<2>{"wall_impulse"}, &T::wall_impulse);
    visit(Field<3>{"complete"}, &T::complete);
    visit(Field<4>{"virial_tensor"}, &T::virial_tensor);
}

/// The keys of one shape that have a range.
template <int D> void visit_ranges(const ObstacleDef<D>& obstacle, const auto& visit) {
    using T = ObstacleDef<D>;
    if (obstacle.type == ObstacleType::peg)
        visit(Field<3>{"radius", allowed::positive}, &T::radius);
    if (obstacle.type == ObstacleType::chain)
        visit(Field<3>{"radius", allowed::not_negative}, &T::radius);
    if (obstacle.type == ObstacleType::bowl)
        visit(Field<3>{"radius", allowed::positive}, &T::radius);
    if (obstacle.type == ObstacleType::pocket)
        visit(Field<3>{"radius", allowed::positive}, &T::radius);
    if (obstacle.type == ObstacleType::pocket)
        visit(Field<29, in_hash_if_set>{"capture_speed", allowed::not_negative}, &T::capture_speed);
    if (obstacle.type == ObstacleType::polygon)
        visit(Field<3>{"radius", allowed::not_negative}, &T::radius);
    if (obstacle.type == ObstacleType::block)
        visit(Field<21, in_hash_if_set>{"size", allowed::not_negative}, &T::size);
    if (obstacle.type == ObstacleType::block)
        visit(Field<3>{"radius", allowed::not_negative}, &T::radius);
    if (obstacle.type == ObstacleType::arc)
        visit(Field<3>{"radius", allowed::positive}, &T::radius);
    if (obstacle.type == ObstacleType::lathe)
        visit(Field<3>{"radius", allowed::not_negative}, &T::radius);
    if (obstacle.type == ObstacleType::mesh)
        visit(Field<26, in_hash_if_set>{"scale", allowed::positive}, &T::scale);
}

} // namespace carom::detail
