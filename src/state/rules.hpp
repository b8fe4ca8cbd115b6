// What collisions and lasting contacts need to know of the ground that the balls move over.
#pragma once

#include "core/tolerances.hpp"

#include <carom/definitions.hpp>

namespace carom::detail {

/// As it stands, for balls that move through space. The comments are on what a cloth changes.
struct Rules {
    /// Presses the balls on the table, and so sets their scales in place of gravity.
    double table_gravity = 0;
    /// Whether a pair enters a lasting contact only as a last resort, and leaves it when its push
    /// ends. Nothing is stacked on a table, and a break must stay exact.
    bool avoids_contacts = false;

    /// Whether a ball in 2D has all three components of spin, which then steer it.
    bool full_spin = false;
    bool ball_throw = false;
    double cushion_height = 1;

    // With nothing stacked, an overlap can be shifted away whole and at once. Balls that are wedged
    // in a pocket's jaws need many sweeps for that.
    double slop = tolerance::slop;
    double rest_depth = tolerance::rest_depth;
    double sleep_depth = tolerance::sleep_depth;
    double shift_share = tolerance::shift_share;
    double shift_memory = tolerance::shift_memory;
    int shift_sweeps = tolerance::fewest_sweeps;
    float shift_change = tolerance::shift_change;

    static Rules of(const std::optional<ClothDef>& cloth) {
        if (!cloth) return {};
        return {.table_gravity = cloth->gravity,
                .avoids_contacts = true,
                .full_spin = true,
                .ball_throw = cloth->ball_throw,
                .cushion_height = cloth->cushion_height,
                .slop = tolerance::slop_on_cloth,
                .rest_depth = 0,
                .sleep_depth = tolerance::slop_on_cloth,
                .shift_share = 1,
                .shift_memory = 0,
                .shift_sweeps = tolerance::most_sweeps,
                .shift_change = static_cast<float>(tolerance::slop_on_cloth / 10)};
    }
};

} // namespace carom::detail
