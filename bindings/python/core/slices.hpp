#pragma once

#include "state/journal.hpp"
#include "world/pacer.hpp"

#include <vector>

namespace carom::python {

/// Does what one `advance_to` would, and calls `between` between the slices. Adds to `events`.
template <int D>
AdvanceResult advance_in_slices(World<D>& world, detail::Pacer& pacer, double goal,
                                AdvanceOptions options, std::vector<Event<D>>& events,
                                auto&& between) {
    // The pacer follows the wall clock, and where `max_work` runs out must not.
    constexpr std::uint64_t work_per_slice = 1U << 18U;
    const bool counts_work = options.max_work != AdvanceOptions{}.max_work;
    for (std::uint64_t work_left = options.max_work;; between()) {
        if (counts_work) {
            options.max_work = std::min(work_left, work_per_slice);
            work_left -= options.max_work;
        }
        const std::uint64_t before = detail::total(world.collision_counts());
        const AdvanceResult result =
            counts_work ? world.advance_to(goal, options) : pacer.advance(world, goal, options);
        events.insert(events.end(), world.events().begin(), world.events().end());
        const std::uint64_t spent = detail::total(world.collision_counts()) - before;
        options.max_collisions -= std::min(spent, options.max_collisions);
        const bool goes_on = result.stop == Stop::budget
                                 ? options.max_collisions > 0 && work_left > 0
                                 : result.stop == Stop::reached && result.time < goal;
        if (!goes_on) return result;
    }
}

} // namespace carom::python
