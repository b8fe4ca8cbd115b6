// Text in an XYZ file. Its readers agree on no way to quote, so whatever one of them could take for
// syntax is written as in a URL: %20 for a space.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace carom::formats {

/// One word, which is `-` for no text.
std::string xyz_word(std::string_view text);
std::string text_of_xyz_word(std::string_view word);

/// For a type in OVITO, which would take a number for the id of another type: 8 is written as #8.
std::string xyz_type(std::string_view text);
std::string text_of_xyz_type(std::string_view word);

/// For the header, with its quotation marks. OVITO looks for words such as `pbc ` even inside them.
std::string xyz_phrase(std::string_view text);
std::string text_of_xyz_phrase(std::string_view phrase);

using XyzKeys = std::map<std::string, std::string, std::less<>>;

/// The `key=value` pairs of a frame's second line: keys in lower case, and values without their
/// quotation marks or brackets. Other words are passed over.
XyzKeys xyz_keys(std::string_view line);

} // namespace carom::formats
