#include "schedule/batch.hpp"

#include "motion/touch_time.hpp"
#include "schedule/batch_simd.hpp"

namespace carom::detail {
namespace {

template <int D> Meeting first_meeting(const Motions<D>& motions, const Batch<D>& batch) {
    const Path<D>& path = motions.paths[batch.ball];
    Meeting first;
    for (std::size_t i = 0; i < batch.count; ++i) {
        const Index other = batch.candidates[i];
        Vec<D> shift;
        if (motions.space.has_period) {
            shift = motions.space.nearest_shift(motions.position(other, batch.now) -
                                                batch.image_centre);
        }
        first.keep_earlier({touch_time(path, motions.paths[other], motions.gravity, shift), other});
    }
    return first;
}

} // namespace

template <int D>
BatchFunction<D> choose_batch_function([[maybe_unused]] const Motions<D>& motions,
                                       [[maybe_unused]] bool simd) {
#ifdef CAROM_HIGHWAY
    if (simd) {
        const BatchFunction<D> function = simd_batch_function(motions);
        if (function != nullptr) return function;
    }
#endif
    return first_meeting<D>;
}

#ifndef CAROM_HIGHWAY
const char* simd_name() { return "none"; }
#endif

template BatchFunction<2> choose_batch_function(const Motions<2>&, bool);
template BatchFunction<3> choose_batch_function(const Motions<3>&, bool);

} // namespace carom::detail
