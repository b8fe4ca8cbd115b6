// XYZ files call their balls by the symbols of elements.
#pragma once

#include <optional>
#include <string_view>

namespace carom::formats {

/// The symbol of a ball that is no atom.
inline constexpr std::string_view no_element = "X";

/// IUPAC's standard atomic weight of 2016, which ASE uses. Nothing if `symbol` is no element.
std::optional<double> atomic_mass(std::string_view symbol);

} // namespace carom::formats
