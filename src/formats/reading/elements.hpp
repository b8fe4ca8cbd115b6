// XYZ files call their balls by the symbols of elements.
#pragma once

#include <cstddef>
#include <string_view>

namespace carom::formats {

/// The symbol of a ball that is no atom.
inline constexpr std::string_view no_element = "X";

struct Element {
    std::string_view symbol;
    double mass; ///< IUPAC's standard atomic weight of 2016, which ASE uses.
};

/// These two give null if there is none. As in ASE, `no_element` has the number 0 and a mass of 1,
/// and a symbol may be in any letter case.
const Element* element_numbered(std::size_t atomic_number);
const Element* element_called(std::string_view symbol);

} // namespace carom::formats
