// The fields of a snapshot's durable part, beside those of api/fields.toml. Files hold their tags
// for good: a new field takes a new one, and its default must mean what files without it meant.
//
// A reader refuses an unknown tag below `first_skippable_tag`, since the world would be another
// without that field. It skips one from there on.
#pragma once

#include "fields/lists.hpp"
#include "snapshot/description.hpp"

namespace carom::detail {

inline constexpr std::uint8_t end_tag = 0;
inline constexpr std::uint8_t first_skippable_tag = 128;
inline constexpr std::uint8_t balls_tag = 5;

template <int D> void visit_fields(Of<Description<D>>, const auto& visit) {
    using T = Description<D>;
    visit(Field<1>{}, &T::settings);
    visit(Field<2>{}, &T::remainder);
    visit(Field<3>{}, &T::ball_slots);
    visit(Field<4>{}, &T::obstacle_slots);
    visit(Field<balls_tag>{}, &T::balls);
    visit(Field<6>{}, &T::obstacles);
    visit(Field<7>{}, &T::counts);
    visit(Field<8>{}, &T::sums);
    visit(Field<9>{}, &T::wound_mass);
    visit(Field<10>{}, &T::pending);
    visit(Field<11>{}, &T::ball_contacts);
    visit(Field<12>{}, &T::wall_contacts);
    visit(Field<13>{}, &T::obstacle_contacts);
    visit(Field<14>{}, &T::passages);
    visit(Field<15>{}, &T::in_sensors);
    visit(Field<16>{}, &T::joint_slots);
    visit(Field<17>{}, &T::joints);
    visit(Field<18>{}, &T::steered);
    visit(Field<19>{}, &T::turnover);
    visit(Field<20>{}, &T::poured);
    visit(Field<21>{}, &T::windings);
    visit(Field<22>{}, &T::in_wells);
}

template <int D> void visit_fields(Of<SteeredBall<D>>, const auto& visit) {
    visit(Field<1>{}, &SteeredBall<D>::ball);
    visit(Field<2>{}, &SteeredBall<D>::steering);
}

template <int D> void visit_fields(Of<TenseJoint<D>>, const auto& visit) {
    visit_fields(Of<JointDef<D>>{}, visit);
    visit(Field<128>{}, &TenseJoint<D>::tension);
}

void visit_fields(Of<Slots>, const auto& visit) {
    visit(Field<1>{}, &Slots::generations);
    visit(Field<2>{}, &Slots::free);
}

template <int D> void visit_fields(Of<TurnedObstacle<D>>, const auto& visit) {
    visit_fields(Of<ObstacleDef<D>>{}, visit);
    visit(Field<19>{}, &TurnedObstacle<D>::rotation); // These are the table's `taken_tags`.
    visit(Field<128>{}, &TurnedObstacle<D>::turn);
    visit(Field<129>{}, &TurnedObstacle<D>::impulse);
}

} // namespace carom::detail
