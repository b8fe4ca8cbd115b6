// Puts text that a user wrote into messages.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace carom::formats {

/// Spells out whatever could steer a terminal: control codes, marks that reverse the direction
/// of writing, and bytes that are not UTF-8. Text in any script stays as it is.
std::string printable(std::string_view text);

/// Printable, and cut after `most_characters`.
std::string shortened(std::string_view text, std::size_t most_characters);

/// Printable, short, and in quotation marks.
std::string in_quotes(std::string_view text);

/// The entry of `known` that is the fewest edits from `written`, or nothing if none resembles it.
std::string_view nearest_word(std::string_view written, std::span<const std::string_view> known);

} // namespace carom::formats
