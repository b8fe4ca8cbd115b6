// How the `Scheduler` keeps its queue and its cells fit for the balls. Only scheduler.cpp includes
// this.
#pragma once

#include "schedule/scheduler_steps.hpp"

namespace carom::detail {

/// Pages that hold `page_size` events each, judged by a sample of every `stride`th.
inline Paging paging_for(std::vector<double>& times, std::size_t stride, std::size_t page_size) {
    const std::size_t early = times.size() / 8;
    const auto octile = times.begin() + static_cast<std::ptrdiff_t>(early);
    std::nth_element(times.begin(), octile, times.end());
    const double start = *std::min_element(times.begin(), octile + 1);
    const double span = *octile - start;
    const double pages = static_cast<double>(early * stride) / static_cast<double>(page_size);
    return {start, span > 0 ? std::min(pages / span, tolerance::largest_rest) : 0};
}

template <int D> void Scheduler<D>::turn_page(Lane& lane) {
    const Prediction* predictions = predictions_.data();
    lane.queue.turn_page([predictions](const BallEvent& one, const BallEvent& coming) {
        prefetch(&predictions[coming.ball]);
        return predictions[one.ball].due == one.time;
    });
}

template <int D> bool Scheduler<D>::needs_next_page(const Motions<D>& motions, double limit) {
    const auto is_due = [&] {
        const EventQueue& queue = lanes_[0].queue;
        return queue.paging().page_of(limit) > queue.open_page() &&
               std::any_of(lanes_.begin(), lanes_.end(),
                           [](const Lane& lane) { return lane.queue.has_later(); });
    };
    if (!is_due()) return false;
    std::size_t on_time = 0;
    for (Lane& lane : lanes_) on_time += std::exchange(lane.queue.traffic.on_time, 0);
    // A page that is much too full is as bad as one that is nearly empty.
    waste_ += page_size_ / 2 + on_time - std::min(on_time, 2 * page_size_);
    waste_ -= std::min({waste_, on_time, 2 * page_size_});
    work_before_cut_ -= std::min(work_before_cut_, on_time);
    review_pages(motions);
    return is_due();
}

template <int D> Lane* Scheduler<D>::earliest_lane() {
    Lane* earliest = nullptr;
    for (Lane& lane : lanes_) {
        const BallEvent* first = lane.queue.first();
        if (first != nullptr && (earliest == nullptr || *first < *earliest->queue.first()))
            earliest = &lane;
    }
    return earliest;
}

template <int D>
bool Scheduler<D>::find_more(const Motions<D>& motions, double& now, double limit) {
    const double end = std::min(limit, sway_.until);
    const Lane* lane = earliest_lane();
    if (lane == nullptr && needs_next_page(motions, end)) {
        for (Lane& each : lanes_) turn_page(each);
        return true;
    }
    // That may have cut the pages anew.
    if (lane == nullptr) lane = earliest_lane();
    if (lane != nullptr && lane->queue.first()->time <= end) return true;
    if (end == limit) return false;
    now = std::max(now, end);
    renew_sway(motions, now);
    return true;
}

template <int D> void Scheduler<D>::review_pages(const Motions<D>& motions) {
    for (Lane& lane : lanes_) waste_ += 2 * std::exchange(lane.queue.traffic.awkward, 0);
    if (waste_ > 4 * (predictions_.size() + tuning::few_events)) repage(motions);
}

template <int D> void Scheduler<D>::repage(const Motions<D>& motions) {
    constexpr std::size_t sample = 4096;
    const std::size_t stride = predictions_.size() / sample + 1;
    std::vector<double>& times = sampled_times_;
    times.clear();
    std::size_t pending = 0;
    double earliest = never;
    double fastest = 0;
    for (Index ball = 0; ball < predictions_.size(); ++ball) {
        const double due = predictions_[ball].due;
        fastest = std::max(fastest, squared(motions.paths[ball].velocity));
        earliest = std::min(earliest, due);
        if (due != never && pending++ % stride == 0) times.push_back(due);
    }
    constexpr std::size_t smallest_page = 16;
    page_size_ = smallest_page;
    Paging paging;
    std::size_t ring = 1;
    if (pending > tuning::few_events) {
        const auto count = static_cast<double>(pending);
        const double seven_ninths = squared(std::cbrt(count)) * std::cbrt(std::cbrt(count));
        page_size_ =
            std::max(smallest_page, static_cast<std::size_t>(tuning::page_size * seven_ninths));
        paging = paging_for(times, stride, page_size_);
        paging.start = std::min(paging.start, earliest);
        while (static_cast<double>(ring * page_size_) < tuning::ring_span * count) ring *= 2;
    }
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
        const bool has_sheets = lane % 2 == 0 && paging.pages_per_time > 0;
        lanes_[lane].queue.reset(paging, ring, has_sheets ? 3 * pending / slabs_.count() : 0);
        lanes_[lane].fastest = fastest;
    }
    for (Index ball = 0; ball < predictions_.size(); ++ball) {
        const Prediction& prediction = predictions_[ball];
        enqueue(lane_of(ball).queue, {prediction.due, ball, prediction.due_partner});
    }
    for (Lane& lane : lanes_) lane.queue.traffic = {};
    most_stored_ = 4 * predictions_.size() + 32 * ring;
    waste_ = 0;
}

template <int D> void Scheduler<D>::review(const Motions<D>& motions, double now) {
    for (Lane& lane : lanes_) {
        const SearchWork work = std::exchange(lane.work, {});
        work_ = {work_.searches + work.searches, work_.crossings + work.crossings,
                 work_.candidates + work.candidates};
    }
    review_pages(motions);
    if (work_.cost() > review_cost_) review_cells(motions, now);
}

template <int D> void Scheduler<D>::review_cells(const Motions<D>& motions, double now) {
    const auto per = [](std::uint64_t total, std::uint64_t count) {
        return static_cast<double>(total) / static_cast<double>(std::max<std::uint64_t>(count, 1));
    };
    const double seen = per(work_.candidates, work_.searches);
    const double planned = per(build_work_.candidates, build_work_.searches);
    const bool crowded = seen > tuning::crowding * (planned + 1);
    const bool restless =
        per(work_.candidates, work_.crossings) < tuning::fewest_candidates_per_crossing &&
        !finest().grid().is_single_cell();
    work_ = {};
    if (!crowded && !restless) return;
    dilation_ = crowded ? std::max(1.0, dilation_ / tuning::growth) : dilation_ * tuning::growth;
    rebuild(motions, now);
    // Busy balls may simply have more neighbours than most, and then a new grid is no different.
    const double change = per(build_work_.candidates, build_work_.searches) / planned;
    patience_ = crowded && std::abs(change - 1) < tuning::same_grid ? 2 * patience_ : 1;
    review_cost_ *= patience_;
}

template <int D> bool Scheduler<D>::is_gas(const Motions<D>& motions) const {
    const Grid<D>& grid = finest().grid();
    for (int axis = 0; axis < D; ++axis) {
        // A ball that is filed out of turn needs a cell more to be the nearest image.
        constexpr int fewest_in_a_period = 6;
        if (grid.count(axis) > std::numeric_limits<std::uint16_t>::max() ||
            (grid.wraps(axis) && grid.count(axis) < fewest_in_a_period))
            return false;
    }
    return tuning_.shortcuts && !is_general_ && motions.gravity == Vec<D>{} && !nearby_.is_on() &&
           levels_.size() == 1 && !grid.shares_slots();
}

template <int D> void Scheduler<D>::cut_for(const Motions<D>& motions, unsigned threads) {
    if (work_before_cut_ > 0 || (threads == 1 && slabs_.count() == 1)) return;
    const Grid<D>& grid = finest().grid();
    int axis = D - 1;
    for (int other = D - 2; other >= 0; --other) {
        if (grid.count(other) > grid.count(axis)) axis = other;
    }
    const auto layers = static_cast<std::size_t>(grid.count(axis));
    const std::size_t most =
        std::min(filed_ / tuning::balls_per_thread, layers / tuning::layers_per_slab);
    const auto count = static_cast<unsigned>(std::clamp<std::size_t>(most, 1, threads));
    if (count == slabs_.count()) return;

    std::vector<std::size_t> balls_in_layer(layers);
    for (Index ball = 0; ball < predictions_.size() && count > 1; ++ball) {
        Prediction& prediction = predictions_[ball];
        prediction.layer = static_cast<std::uint16_t>(prediction.cell[axis]);
        balls_in_layer[prediction.layer] += static_cast<std::size_t>(motions.exists(ball));
    }
    slabs_ = count == 1 ? Slabs() : Slabs(axis, grid.wraps(axis), balls_in_layer, count);
    lanes_.clear();
    lanes_.resize(count == 1 ? 1 : 2 * count);
    repage(motions);
    work_before_cut_ = filed_;
}

} // namespace carom::detail
