#include "text/text.hpp"

#include "text/limits.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace carom::formats {
namespace {

constexpr std::size_t longest_quotation = 60;

} // namespace

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xc0 || lead > 0xf4) return {};
    const std::size_t bytes = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
    if (text.size() < bytes) return {};
    std::uint32_t code = lead & (0x7fU >> bytes);
    for (const char byte : text.substr(1, bytes - 1)) {
        if ((byte & 0xc0) != 0x80) return {};
        code = code << 6U | (byte & 0x3fU);
    }
    constexpr std::array<std::uint32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < least_code[bytes] || code > 0x10ffff || surrogate) return {};
    return {code, bytes};
}

bool steers_a_terminal(std::uint32_t code) {
    const bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    const bool break_or_direction =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || break_or_direction;
}

namespace {

/// How many letters to add, drop, change or exchange with a neighbour to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& fewest = edits[i][j] = std::max(i, j);
            if (i == 0 || j == 0) continue;
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            fewest =
                std::min({edits[i - 1][j - 1] + change, edits[i - 1][j] + 1, edits[i][j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                fewest = std::min(fewest, edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits.back().back();
}

} // namespace

std::string shortened(std::string_view text, std::size_t most_characters) {
    std::string result;
    for (std::size_t count = 0; !text.empty(); ++count) {
        if (count == most_characters) return result + "...";
        const Character next = first_character(text);
        if (next.bytes == 0) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        } else if (steers_a_terminal(next.code)) {
            result += fmt::format("\\u{:04x}", next.code);
        } else {
            result += text.substr(0, next.bytes);
        }
        text.remove_prefix(std::max<std::size_t>(next.bytes, 1));
    }
    return result;
}

std::string printable(std::string_view text) { return shortened(text, text.size()); }

std::string in_quotes(std::string_view text) {
    return '"' + shortened(text, longest_quotation) + '"';
}

std::string_view nearest_word(std::string_view written, std::span<const std::string_view> known) {
    const std::string word = lower_case(written.substr(0, longest_quotation));
    std::string_view nearest;
    std::size_t fewest_edits = longest_quotation;
    for (const std::string_view candidate : known) {
        const std::size_t edits = edit_distance(word, candidate);
        const bool abbreviated = !word.empty() && candidate.starts_with(word);
        const bool resembles = abbreviated || 2 * edits <= std::max(word.size(), candidate.size());
        if (resembles && edits < fewest_edits) {
            nearest = candidate;
            fewest_edits = edits;
        }
    }
    return nearest;
}

std::optional<std::string> problem_of_text(std::string_view text) {
    if (text.size() > limit::text_bytes) {
        return fmt::format("is longer than {} bytes", with_commas(limit::text_bytes));
    }
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t bytes = first_character(rest).bytes;
        if (bytes == 0) return in_quotes(text) + " is not UTF-8; save the file as UTF-8";
        rest.remove_prefix(bytes);
    }
    return std::nullopt;
}

std::string with_commas(std::uint64_t number) {
    if (number < 1000) return std::to_string(number);
    return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

} // namespace carom::formats
