// A checkpoint is a snapshot that also holds the record of a run and its measurement.
#pragma once

#include "run/run_state.hpp"

namespace carom::run {

template <int D> void write_checkpoint(std::ostream& out, const RunState<D>& state);

/// `scene` is what was loaded from the file `name`. Throws `InputError`.
template <int D>
RunState<D> read_checkpoint(formats::PackedScene<D>&& scene, const std::string& name);

} // namespace carom::run
