// The benchmarks print tables in Markdown, as docs/benchmarks.md has them.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

namespace carom::bench {

inline void print_head(const std::vector<std::string>& titles) {
    fmt::print("| {} |\n|{}|\n", fmt::join(titles, " | "),
               fmt::join(std::vector<std::string>(titles.size(), "---"), "|"));
}

inline std::string with_commas(std::size_t number) {
    return number < 1000 ? fmt::format("{}", number)
                         : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

} // namespace carom::bench
