#pragma once

#include "scene/packed_balls.hpp"
#include "values.hpp"

namespace carom::python {

/// `columns` has arrays of doubles, under the keys that a ball has in a scene.
template <int D> formats::PackedBalls<D> balls_from(std::size_t count, const py::dict& columns);

} // namespace carom::python
