// Puts text that a user wrote into messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carom::formats {

struct Character {
    std::uint32_t code = 0;
    std::size_t bytes = 0; ///< Zero if the text does not start with UTF-8.
};

/// Of text that is not empty.
Character first_character(std::string_view text);
bool steers_a_terminal(std::uint32_t code);

/// Why `text` cannot be a name or a description, in words that follow "name".
std::optional<std::string> problem_of_text(std::string_view text);

/// `1234567` as `1,234,567`.
std::string with_commas(std::uint64_t number);

/// `1 ball`, `2 balls`.
std::string counted(std::uint64_t number, std::string_view noun);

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
