#pragma once

#include "values.hpp"

#include <vector>

namespace carom::python {

/// `columns` has arrays of doubles, under the keys that a ball has in a scene.
template <int D> std::vector<BallDef<D>> balls_from(std::size_t count, const py::dict& columns);

} // namespace carom::python
