#include "console.hpp"

#include "text/output_file.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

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

} // namespace carom::cli
