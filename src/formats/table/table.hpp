// Tables from and for spreadsheets: a header, and a row for each ball.
#pragma once

#include "formats/reading/draft.hpp"
#include "scene/scene_view.hpp"

#include <iosfwd>

namespace carom::formats {

/// Finds the separator by itself.
Draft read_table(const Reading& reading);

template <int D> void write_table(std::ostream& out, const SceneView<D>& scene, char separator);

/// Whether a spreadsheet would take `text` for a formula, or rewrite it as a number or a date. Such
/// a cell gets an apostrophe in front, as does one that only looks as if it had got one.
bool needs_apostrophe(std::string_view text);

/// Quoted if need be, and so that a spreadsheet shows it as text.
std::string as_cell(const std::string& text);

} // namespace carom::formats
