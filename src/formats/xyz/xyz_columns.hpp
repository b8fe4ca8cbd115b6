// What the words on the lines of a frame stand for.
#pragma once

#include "formats/reading/frames.hpp"
#include "formats/xyz/xyz_text.hpp"

namespace carom::formats {

/// By --columns, by the key `Properties`, or as in a plain XYZ file.
BallRows begin_xyz_rows(const Frame& frame, const Words& first_ball, const Reading& reading);

/// The keys that columns repeat. See `copied_key_prefix`.
XyzKeys copied_keys(const Columns& columns, const Words& first_ball);

/// Gives up if the first column of a plain file has turned out to hold no species.
void check_species(const BallRows& rows, const Frame& frame, const Reading& reading);

} // namespace carom::formats
