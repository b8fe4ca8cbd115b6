// The sizes of tables and balls.
#pragma once

#include <carom/pool.hpp>

#include <optional>

namespace carom::detail {

struct PocketSize {
    double mouth = 0;     ///< Between the tips that the cushions would have with sharp jaws.
    double jaw_angle = 0; ///< Degrees by which the cushion turns away into the pocket.
    double set_back = 0;  ///< Of the hole's centre, from the edge or the corner of the bed.
    double radius = 0;
};

struct Pockets {
    PocketSize corner;
    PocketSize side;
    double jaw_depth = 0; ///< How far the jaws reach behind the cushions' noses.
};

struct Equipment {
    Vec2 bed; ///< Between the cushions' noses.
    double ball_radius = 0;
    double ball_mass = 0;
    double cushion_height = 0; ///< In radii.
    double cushion_radius = 0; ///< Seen from above. It rounds the jaws.
    std::optional<Pockets> pockets{};
};

inline Equipment equipment_of(Billiards game) {
    switch (game) {
    case Billiards::pool:
        return {.bed = {1.9812, 0.9906},
                .ball_radius = 0.028575,
                .ball_mass = 0.170097,
                .cushion_height = 1.28,
                .cushion_radius = 0.021,
                .pockets = Pockets{.corner = {0.118, 39.7, 0.0417, 0.062},
                                   .side = {0.137, 82.86, 0.0685, 0.0645},
                                   .jaw_depth = 0.0508}};
    case Billiards::snooker:
        return {.bed = {3.569, 1.778},
                .ball_radius = 0.02625,
                .ball_mass = 0.14,
                .cushion_height = 1.28,
                .cushion_radius = 0.05,
                .pockets = Pockets{.corner = {0.083, 45, 0.031, 0.053},
                                   .side = {0.087, 90, 0.0516, 0.053},
                                   .jaw_depth = 0.054}};
    case Billiards::carom:
        return {.bed = {2.84, 1.42},
                .ball_radius = 0.03075,
                .ball_mass = 0.21,
                .cushion_height = 1.2,
                .cushion_radius = 0.025};
    }
    throw Error("game must be pool, snooker or carom");
}

} // namespace carom::detail
