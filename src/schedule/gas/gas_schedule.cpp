#include "schedule/gas/gas_schedule.hpp"

#include "motion/fast_paths.hpp"
#include "motion/meeting_time.hpp"
#include "schedule/gas/look.hpp"
#include "schedule/gas/tuning.hpp"

#include <utility>

namespace carom::detail {
namespace {

template <int D>
const GasSearches<D>* choose_searches(const Space<D>& space, [[maybe_unused]] bool simd) {
#ifdef CAROM_HIGHWAY
    if (const GasSearches<D>* looks = simd ? simd_searches(space) : nullptr) return looks;
#endif
    return space.has_period ? &searches_with<D, PlainSieve<D, true>>
                            : &searches_with<D, PlainSieve<D, false>>;
}

/// Twice as wide as a cascade takes in, to stay clear of round-off.
template <int D>
bool all_but_touch(const Motions<D>& motions, Index ball, Index other, double now) {
    return motions.touch(ball, other, now).gap <=
           2 * tolerance::touch_gap * motions.paths[ball].radius;
}

/// Pages that hold `page_size` events each, judged by a sample of every `stride`th.
Paging paging_for(std::vector<double>& times, std::size_t stride, std::size_t page_size) {
    if (times.empty()) return {};
    const std::size_t early = times.size() / 8;
    const auto octile = times.begin() + static_cast<std::ptrdiff_t>(early);
    std::nth_element(times.begin(), octile, times.end());
    const double start = *std::min_element(times.begin(), octile + 1);
    const double span = *octile - start;
    const double pages = static_cast<double>(early * stride) / static_cast<double>(page_size);
    return {start, span > 0 ? std::min(pages / span, tolerance::largest_rest) : 0};
}

} // namespace

template <int D>
auto GasSchedule<D>::build(const Motions<D>& motions, double now, bool simd)
    -> std::optional<GasSchedule> {
    if (motions.size() < tuning::gas_fewest_balls || !is_gas(motions)) return std::nullopt;
    std::size_t count = 0;
    double largest = 0;
    for (const Path<D>& path : motions.paths) {
        count += static_cast<std::size_t>(path.radius > 0);
        largest = std::max(largest, path.radius);
    }
    if (count < tuning::gas_fewest_balls) return std::nullopt;
    std::optional<Cells<D>> cells = Cells<D>::plan(motions.space, count, largest);
    if (!cells) return std::nullopt;

    GasSchedule gas(std::move(*cells));
    gas.predictions_.resize(motions.size());
    gas.cells_.add_room_for(motions.size());
    for (Index ball = 0; ball < motions.size(); ++ball) {
        if (motions.exists(ball)) gas.file(motions, ball, now);
    }
    if (2 * gas.cells_.spilled_share(count) > tuning::gas_spilled_share) return std::nullopt;
    gas.planned_for_ = count;
    gas.prefetches_ = count > tuning::gas_balls_in_cache;
    gas.searches_ = choose_searches(motions.space, simd);
    // Cell by cell, so that the neighbours of one ball are still at hand for the next.
    gas.cells_.for_each_in_order(
        [&](Index ball) { gas.search(motions, ball, now, gas.lanes_[0]); });
    gas.repage(motions);
    return gas;
}

template <int D> void GasSchedule<D>::file(const Motions<D>& motions, Index ball, double now) {
    Prediction& prediction = predictions_[ball];
    prediction.cell = cells_.cell_of(motions.position(ball, now));
    prediction.layer = prediction.cell[slabs_.axis()];
    cells_.insert(prediction.cell, ball);
    ++filed_;
}

template <int D> void GasSchedule<D>::add(const Motions<D>& motions, Index ball, double now) {
    is_fit_ = is_fit_ && motions.paths[ball].radius <= cells_.largest_radius() &&
              filed_ < 2 * planned_for_;
    if (!is_fit_) return;
    if (ball == predictions_.size()) {
        predictions_.emplace_back();
        cells_.add_room_for(ball + 1);
    }
    file(motions, ball, now);
    predict(motions, ball, now);
}

template <int D> void GasSchedule<D>::remove(Index ball) {
    cells_.erase(predictions_[ball].cell, ball);
    predictions_[ball].due = never;
    is_fit_ = is_fit_ && 4 * --filed_ > planned_for_;
}

template <int D> void GasSchedule<D>::predict(const Motions<D>& motions, Index ball, double now) {
    Lane& lane = lane_of(ball);
    enqueue(lane.queue, search(motions, ball, now, lane));
    // Edits can pile up obsolete events while no page is turned.
    if (lane.queue.stored() + lane.queue.late().size() > most_stored_) repage(motions);
}

template <int D>
std::optional<Hit> GasSchedule<D>::next(const Motions<D>& motions, double now, double limit) {
    return take_next(motions, motions.paths.data(), now, limit);
}

template <int D>
auto GasSchedule<D>::look_at_rare(const Motions<D>& motions, Index ball, int face, bool spills,
                                  double now, Findings findings) const -> Findings {
    const Cell<D> cell = predictions_[ball].cell;
    const Path<D>& own = motions.paths[ball];
    const Searcher<D> searcher{motions.paths.data(), &motions.space, anchored_at(own, {}, now)};
    for (int wall = 0; wall < 2 * D; ++wall) {
        if (!cells_.is_at_wall(cell, wall)) continue;
        const Index surface = first_surface + static_cast<Index>(wall);
        const Surface<D>& plane = motions.surfaces[surface];
        const double clear = own.radius * (1 + tuning::sieve_slack);
        if (dot(searcher.own.position - plane.origin, plane.direction) < clear) ++findings.near;
        if (dot(own.velocity, plane.direction) >= 0) continue;
        findings.note({surface_meeting_time(motions, ball, surface, {}, never), surface});
    }
    if (!spills) return findings;
    cells_.for_each_spilled(cell, face, [&](Index other) {
        const Sifted sifted = PlainSieve<D, true>::sift(searcher, &other, 1);
        findings.near += static_cast<unsigned>(sifted.near);
        if (sifted.on_course == 0) return;
        findings.note({gas_touch_time(motions.space, own, motions.paths[other], now), other});
    });
    return findings;
}

template <int D>
unsigned GasSchedule<D>::count_touching(const Motions<D>& motions, Index ball, double now) const {
    const Cell<D> cell = predictions_[ball].cell;
    const Searcher<D> searcher{motions.paths.data(), &motions.space,
                               anchored_at(motions.paths[ball], {}, now)};
    unsigned count = 0;
    cells_.for_each_ball(cell, Cells<D>::all_round, [&](Index other) {
        if (other == ball || PlainSieve<D, true>::sift(searcher, &other, 1).near == 0) return;
        count += static_cast<unsigned>(all_but_touch(motions, ball, other, now));
    });
    for (int wall = 0; wall < 2 * D; ++wall) {
        if (!cells_.is_at_wall(cell, wall)) continue;
        count += static_cast<unsigned>(all_but_touch(motions, ball, first_surface + wall, now));
    }
    return std::min(count, 255U);
}

template <int D> void GasSchedule<D>::turn_page(Lane& lane) {
    const Prediction* predictions = predictions_.data();
    lane.queue.turn_page([predictions](const GasEvent& one, const GasEvent& coming) {
        prefetch(&predictions[coming.ball]);
        return predictions[one.ball].due == one.time;
    });
}

template <int D> bool GasSchedule<D>::needs_next_page(const Motions<D>& motions, double limit) {
    const auto is_due = [&] {
        const EventQueue& queue = lanes_[0].queue;
        return is_fit_ && queue.paging().page_of(limit) > queue.open_page() &&
               std::any_of(lanes_.begin(), lanes_.end(),
                           [](const Lane& lane) { return lane.queue.has_later(); });
    };
    if (!is_due()) return false;
    review(motions);
    return is_due();
}

template <int D> void GasSchedule<D>::review(const Motions<D>& motions) {
    std::size_t on_time = 0;
    waste_ += page_size_ / 2;
    for (Lane& lane : lanes_) {
        const EventQueue::Traffic traffic = std::exchange(lane.queue.traffic, {});
        on_time += traffic.on_time;
        waste_ += 2 * traffic.awkward;
    }
    // A page that is much too full is as bad as one that is nearly empty.
    waste_ += on_time - std::min(on_time, 2 * page_size_);
    waste_ -= std::min({waste_, on_time, 2 * page_size_});
    work_before_cut_ -= std::min(work_before_cut_, on_time);
    work_since_review_ += on_time;
    if (waste_ > 4 * predictions_.size()) repage(motions);
    if (work_since_review_ < 8 * planned_for_) return;
    work_since_review_ = 0;
    is_lumpy_ = cells_.spilled_share(filed_) > tuning::gas_spilled_share;
    is_fit_ = !is_lumpy_;
}

template <int D> void GasSchedule<D>::repage(const Motions<D>& motions) {
    constexpr std::size_t sample = 4096;
    const std::size_t stride = predictions_.size() / sample + 1;
    std::vector<double> times;
    std::size_t pending = 0;
    double earliest = never;
    double fastest = 0;
    for (Index ball = 0; ball < predictions_.size(); ++ball) {
        const double due = predictions_[ball].due;
        fastest = std::max(fastest, squared(motions.paths[ball].velocity));
        earliest = std::min(earliest, due);
        if (due != never && pending++ % stride == 0) times.push_back(due);
    }
    const auto count = static_cast<double>(pending);
    constexpr std::size_t smallest_page = 16;
    const double seven_ninths = squared(std::cbrt(count)) * std::cbrt(std::cbrt(count));
    page_size_ =
        std::max(smallest_page, static_cast<std::size_t>(tuning::gas_page_size * seven_ninths));
    Paging paging = paging_for(times, stride, page_size_);
    paging.start = std::min(paging.start, earliest);
    std::size_t ring = 1;
    while (static_cast<double>(ring * page_size_) < tuning::gas_ring_span * count) ring *= 2;

    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
        const std::size_t balls = lane % 2 == 0 ? filed_ / slabs_.count() : 0;
        lanes_[lane].queue.reset(paging, ring, 3 * balls);
        lanes_[lane].fastest = fastest;
    }
    for (Index ball = 0; ball < predictions_.size(); ++ball) {
        const Prediction& prediction = predictions_[ball];
        enqueue(lane_of(ball).queue, {prediction.due, ball, prediction.due_partner});
    }
    most_stored_ = 4 * predictions_.size() + 32 * ring;
    waste_ = 0;
}

template <int D> void GasSchedule<D>::cut_for(const Motions<D>& motions, unsigned threads) {
    if (work_before_cut_ > 0 || (threads == 1 && slabs_.count() == 1)) return;
    int axis = D - 1;
    for (int other = D - 2; other >= 0; --other) {
        if (cells_.count(other) > cells_.count(axis)) axis = other;
    }
    const auto layers = static_cast<std::size_t>(cells_.count(axis));
    const std::size_t most =
        std::min(planned_for_ / tuning::gas_balls_per_thread, layers / tuning::gas_layers_per_slab);
    const auto count = static_cast<unsigned>(std::clamp<std::size_t>(most, 1, threads));
    if (count == slabs_.count()) return;

    std::vector<std::size_t> balls_in_layer(layers);
    for (Index ball = 0; ball < predictions_.size(); ++ball) {
        Prediction& prediction = predictions_[ball];
        prediction.layer = prediction.cell[axis];
        balls_in_layer[prediction.layer] += static_cast<std::size_t>(motions.exists(ball));
    }
    slabs_ = Slabs(axis, cells_.wraps(axis), balls_in_layer, count);
    lanes_.clear();
    lanes_.resize(count == 1 ? 1 : 2 * count);
    repage(motions);
    work_before_cut_ = filed_;
}

template class GasSchedule<2>;
template class GasSchedule<3>;

} // namespace carom::detail
