#include "schedule/grid/slabs.hpp"

#include "schedule/search/tuning.hpp"

#include <numeric>

namespace carom::detail {

Slabs::Slabs(int axis, bool wraps, std::span<const std::size_t> balls_in_layer, unsigned count)
    : lanes_(balls_in_layer.size()), borders_(balls_in_layer.size(), nobody), axis_(axis),
      count_(count), wraps_(wraps) {
    const auto layers = static_cast<int>(balls_in_layer.size());
    const std::uint64_t total =
        std::accumulate(balls_in_layer.begin(), balls_in_layer.end(), std::uint64_t{0});
    std::uint64_t below = 0;
    for (int slab = 0, first = 0, slabs = static_cast<int>(count); slab < slabs; ++slab) {
        const int above = slabs - 1 - slab;
        const auto wants_more = [&](int end) {
            if (above == 0 || end - first < tuning::layers_per_slab) return true;
            return (below + balls_in_layer[end] / 2) * count < total * (slab + 1U);
        };
        int end = first;
        while (end < layers - above * tuning::layers_per_slab && wants_more(end))
            below += balls_in_layer[end++];

        // A mender may move a ball one layer out of its own, and reads one further.
        const int middle = (first + end) / 2;
        for (int layer = first; layer < end; ++layer) {
            lanes_[layer] = static_cast<std::uint16_t>(2 * slab);
            if (layer < middle - 1 && (slab > 0 || wraps))
                borders_[layer] = static_cast<std::uint16_t>(2 * ((slab + slabs - 1) % slabs) + 1);
            if (layer > middle + 1 && (above > 0 || wraps))
                borders_[layer] = static_cast<std::uint16_t>(2 * slab + 1);
        }
        if (above > 0 || wraps) ++lanes_[end - 1];
        first = end;
    }
}

} // namespace carom::detail
