// The text dumps and the data files of LAMMPS and LIGGGHTS.
#pragma once

#include "formats/lammps/atoms.hpp"
#include "scene/scene_view.hpp"

#include <iosfwd>

namespace carom::formats {

/// A data file with this in its title has comments that carom reads.
inline constexpr std::string_view own_data_mark = "carom";

Draft read_dump(const Reading& reading);
/// `lines` is at the first line of the frame.
Atoms read_dump_frame(LineReader& lines, const Reading& reading);
Draft read_data(const Reading& reading);

template <int D> void write_dump(std::ostream& out, const SceneView<D>& scene);
/// One of a film. A ball keeps its id from frame to frame, and if wrapped has image flags.
template <int D>
void write_dump_frame(std::ostream& out, const LiveScene<D>& scene, std::uint64_t step,
                      Positions positions = Positions::in_box);
template <int D> void write_data(std::ostream& out, const SceneView<D>& scene);

} // namespace carom::formats
