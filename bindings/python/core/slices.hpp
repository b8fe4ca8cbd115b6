#pragma once

#include "world/pacer.hpp"

#include <vector>

namespace carom::python {

/// Does what one `advance_to` would, and calls `between` between the slices. Adds to `events`.
template <int D>
AdvanceResult advance_in_slices(World<D>& world, detail::Pacer& pacer, double goal,
                                AdvanceOptions options, std::vector<Event<D>>& events,
                                auto&& between) {
    for (;; between()) {
        const std::uint64_t before = detail::total(world.collision_counts());
        const AdvanceResult result = pacer.advance(world, goal, options);
        events.insert(events.end(), world.events().begin(), world.events().end());
        const std::uint64_t spent = detail::total(world.collision_counts()) - before;
        options.max_collisions -= std::min(spent, options.max_collisions);
        const bool goes_on = result.stop == Stop::budget
                                 ? options.max_collisions > 0
                                 : result.stop == Stop::reached && result.time < goal;
        if (!goes_on) return result;
    }
}

} // namespace carom::python
