// The fields of a snapshot's durable part. Files hold these numbers for good: a new field takes a
// new one, and its default must mean what files without it meant.
//
// A reader refuses an unknown tag below `first_skippable_tag`, since the world would be another
// without that field. It skips one from there on.
#pragma once

#include "snapshot/description.hpp"

namespace carom::detail {

inline constexpr std::uint8_t end_tag = 0;
inline constexpr std::uint8_t first_skippable_tag = 128;
inline constexpr std::uint8_t balls_tag = 5;

/// Chooses the list of a struct.
template <class T> struct Of {};

template <int D> void tags(Of<Description<D>>, const auto& field) {
    using T = Description<D>;
    field(1, &T::settings);
    field(2, &T::remainder);
    field(3, &T::ball_slots);
    field(4, &T::obstacle_slots);
    field(balls_tag, &T::balls);
    field(6, &T::obstacles);
    field(7, &T::counts);
    field(8, &T::sums);
    field(9, &T::wound_mass);
    field(10, &T::pending);
    field(11, &T::ball_contacts);
    field(12, &T::wall_contacts);
    field(13, &T::obstacle_contacts);
    field(14, &T::passages);
    field(15, &T::in_sensors);
}

template <int D> void tags(Of<WorldDef<D>>, const auto& field) {
    using T = WorldDef<D>;
    field(1, &T::box);
    field(2, &T::gravity);
    field(3, &T::timeline);
    field(4, &T::time);
    field(5, &T::restitution);
    field(6, &T::friction);
    field(7, &T::rolling_resistance);
    field(8, &T::deceleration);
    field(9, &T::rest);
    field(10, &T::materials);
    field(11, &T::cloth);
}

template <int D> void tags(Of<Box<D>>, const auto& field) {
    using T = Box<D>;
    field(1, &T::min);
    field(2, &T::max);
    field(3, &T::periodic);
    field(4, &T::restitution);
    field(5, &T::friction);
    field(6, &T::material);
}

template <int D> void tags(Of<GravityChange<D>>, const auto& field) {
    field(1, &GravityChange<D>::time);
    field(2, &GravityChange<D>::gravity);
}

void tags(Of<RestDef>, const auto& field) {
    field(1, &RestDef::tick);
    field(2, &RestDef::speed);
    field(3, &RestDef::sleep);
}

void tags(Of<MaterialPair>, const auto& field) {
    field(1, &MaterialPair::a);
    field(2, &MaterialPair::b);
    field(3, &MaterialPair::restitution);
    field(4, &MaterialPair::friction);
}

void tags(Of<ClothDef>, const auto& field) {
    field(1, &ClothDef::sliding);
    field(2, &ClothDef::rolling);
    field(3, &ClothDef::spinning);
    field(4, &ClothDef::gravity);
    field(5, &ClothDef::ball_throw);
    field(6, &ClothDef::cushion_height);
}

void tags(Of<Slots>, const auto& field) {
    field(1, &Slots::generations);
    field(2, &Slots::free);
}

template <int D> void tags(Of<BallDef<D>>, const auto& field) {
    using T = BallDef<D>;
    field(1, &T::position);
    field(2, &T::velocity);
    field(3, &T::radius);
    field(4, &T::mass);
    field(5, &T::restitution);
    field(6, &T::friction);
    field(7, &T::angular_velocity);
    field(8, &T::inertia);
    field(9, &T::asleep);
    field(10, &T::pocketed);
    field(11, &T::group);
    field(12, &T::mask);
    field(13, &T::material);
    field(14, &T::gravity_scale);
    field(15, &T::growth);
    field(16, &T::final_radius);
    field(17, &T::user);
}

template <int D> void tags(Of<TurnedObstacle<D>>, const auto& field) {
    using T = TurnedObstacle<D>;
    field(1, &T::type);
    field(2, &T::position);
    field(3, &T::radius);
    field(4, &T::normal);
    field(5, &T::points);
    field(6, &T::closed);
    field(7, &T::restitution);
    field(8, &T::friction);
    field(9, &T::velocity);
    field(10, &T::angular_velocity);
    field(11, &T::pivot);
    field(12, &T::duration);
    field(13, &T::kick);
    field(14, &T::sensor);
    field(15, &T::group);
    field(16, &T::mask);
    field(17, &T::material);
    field(18, &T::user);
    field(19, &T::rotation);
}

void tags(Of<CollisionCounts>, const auto& field) {
    field(1, &CollisionCounts::ball);
    field(2, &CollisionCounts::wall);
    field(3, &CollisionCounts::obstacle);
}

void tags(Of<CollisionSums>, const auto& field) {
    field(1, &CollisionSums::virial);
    field(2, &CollisionSums::wall_impulse);
    field(3, &CollisionSums::complete);
}

template <int D> void tags(Of<Event<D>>, const auto& field) {
    using T = Event<D>;
    field(1, &T::time);
    field(2, &T::type);
    field(3, &T::ball);
    field(4, &T::other);
    field(5, &T::point);
    field(6, &T::normal);
    field(7, &T::impulse);
    field(8, &T::closing_speed);
}

void tags(Of<Thing>, const auto& field) {
    field(1, &Thing::kind);
    field(2, &Thing::wall);
    field(3, &Thing::ball);
    field(4, &Thing::obstacle);
}

void tags(Of<BallId>, const auto& field) {
    field(1, &BallId::index);
    field(2, &BallId::generation);
}

void tags(Of<ObstacleId>, const auto& field) {
    field(1, &ObstacleId::index);
    field(2, &ObstacleId::generation);
}

} // namespace carom::detail
