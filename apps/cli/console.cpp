#include "console.hpp"

#include "formats/output_file.hpp"
#include "formats/text.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace carom::cli {

void print(std::string_view text) {
    formats::OutputFile out{formats::Destination("-")};
    out.stream() << text;
    out.commit();
}

void report(std::string_view message) {
    std::fputs(fmt::format("carom: {}\n", formats::printable(message)).c_str(), stderr);
}

std::string with_commas(std::size_t number) {
    if (number < 1000) return std::to_string(number);
    return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::size_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

} // namespace carom::cli
