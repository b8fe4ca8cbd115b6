#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace carom::cli {

/// To standard output. Throws `OutputError`.
void print(std::string_view text);

/// One line to standard error, with nothing in it that could steer a terminal.
void report(std::string_view message);

/// `1234567` as `1,234,567`.
std::string with_commas(std::size_t number);

/// `1 ball`, `2 balls`.
std::string counted(std::size_t number, std::string_view noun);

} // namespace carom::cli
