// How the `Scheduler` looks across the sliding faces of a sheared box. Its grid ends there. Only
// scheduler.cpp includes this.
#pragma once

#include "schedule/scheduler_search.hpp"

namespace carom::detail {

template <int D> void Scheduler<D>::search_across(const Motions<D>& motions, Search& search) {
    const Space<D>& space = motions.space;
    const auto [position, velocity, acceleration] = search.flight;
    const double reach = motions.reach(search.ball);
    // A shift may have taken a ball outside, which has yet to be brought round.
    const double near = reach + 2 * largest_radius();
    const double wait =
        std::max(std::min(search.exit.wait, motions.until(search.ball) - search.now), 0.0);
    const bool is_level = velocity.y == 0 && acceleration.y == 0;
    const Bounds<D> heights = swept(position, velocity, acceleration, is_level ? 0 : wait);
    if (heights.min.y - near > space.min.y && heights.max.y + near < space.max.y) return;

    // The images slide by even if no ball moves.
    const double longest =
        std::min(tuning::slid_cells * finest_cell(), space.period.x) / std::abs(space.slide);
    if (longest < wait) search.exit.keep_earlier(longest, skin_face);
    const double horizon = std::min(wait, longest);
    search.limit = std::min(search.limit, search.now + horizon);
    IndexList& candidates = search.lane->candidates;
    for (const double laps : {-1.0, 1.0}) {
        const Vec<D> shift = space.shift_of_laps(laps);
        const Bounds<D> path = swept(position + space.slid(shift, search.now),
                                     velocity - space.drift_of(shift), acceleration, horizon);
        if (path.max.y + near < space.min.y || path.min.y - near > space.max.y) continue;
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            levels_[level].collect_near(path, reach, candidates);
            search.lane->work.candidates += candidates.size();
            const Vec<D> roam = levels_[level].grid().half_room() * 2 + (path.max - path.min);
            for (const Index other : std::span(candidates.data(), candidates.size())) {
                if (other == search.ball) continue;
                search.found.note_first_of_several(first_of_images(
                    motions, search.ball, other, widened(roam, reach + motions.reach(other)),
                    search.now, search.limit, shift));
            }
            candidates.clear();
        }
    }
}

} // namespace carom::detail
