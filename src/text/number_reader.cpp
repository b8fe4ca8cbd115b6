#include "text/number_reader.hpp"

#include "text/plain_number.hpp"
#include "text/text.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace carom::formats {
namespace {

constexpr std::size_t longest_spelling = 400;

/// Whether `text` is like 12,345,678 with `mark` for the commas.
bool is_grouped(std::string_view text, char mark) {
    if (text.starts_with('-')) text.remove_prefix(1);
    if (text.size() < 5 || text.size() % 4 == 0 || text.front() == '0') return false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool between = (text.size() - i) % 4 == 0;
        if (between ? text[i] != mark : !is_digit(text[i])) return false;
    }
    return true;
}

/// With ASCII for typographic signs, and e for Fortran's d.
std::string in_ascii(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> spellings{
        {{"\u2212", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2019", "'"}, {"d", "e"}}};
    std::string plain = lower_case(text);
    for (const auto& [from, to] : spellings) {
        for (std::size_t at = 0; (at = plain.find(from, at)) != npos;) {
            plain.replace(at, from.size(), to);
        }
    }
    // An input method for Chinese or Japanese types U+FF01 to U+FF1F for ! to ?, with the digits.
    for (std::size_t at = 0; (at = plain.find("\xef\xbc", at)) != npos && at + 2 < plain.size();
         ++at) {
        const auto last = static_cast<unsigned char>(plain[at + 2]);
        if (last > 0x80 && last < 0xa0) plain.replace(at, 3, 1, static_cast<char>(last - 0x60));
    }
    plain = std::string(trimmed(plain));
    if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
    return plain;
}

std::optional<WrittenNumber> read_unusual(std::string text) {
    WrittenNumber number;
    std::size_t decimal = text.find_last_of(".,");
    if (decimal != npos && text.find(text[decimal]) != decimal) decimal = npos;
    if (decimal != npos) {
        number.mark = text[decimal];
        number.ambiguous = is_grouped(text, number.mark);
        text[decimal] = '.';
    }
    const std::string whole = text.substr(0, decimal);
    if (const std::size_t first = whole.find_first_of(".,' "); first != npos) {
        if (!is_grouped(whole, whole[first])) return std::nullopt;
        std::string digits = whole;
        std::erase(digits, whole[first]);
        text.replace(0, whole.size(), digits);
    }
    const std::optional<double> value = read_plain_number(text);
    if (!value) return std::nullopt;
    number.value = *value;
    return number;
}

} // namespace

std::optional<WrittenNumber> read_number(std::string_view text) {
    if (const std::optional<double> value = read_plain_number(text)) {
        if (text.find('.') == npos) return WrittenNumber{*value};
        return WrittenNumber{*value, '.', is_grouped(text, '.')};
    }
    if (text.size() > longest_spelling) return std::nullopt;
    return read_unusual(in_ascii(text));
}

std::optional<bool> read_flag(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "t" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "f" || word == "no" || word == "0") return false;
    return std::nullopt;
}

void DecimalMarks::note(const WrittenNumber& number, std::string_view text, Line line) {
    if (number.mark == 0) return;
    Example& first = (number.ambiguous ? ambiguous_ : certain_)[number.mark == ',' ? 1 : 0];
    if (first.line == no_line) first = {std::string(text), line};
}

void DecimalMarks::check(char usual, Problems& problems) const {
    for (std::size_t kind = 0; kind < 2; ++kind) {
        const char mark = ".,"[kind];
        const Example& doubt = ambiguous_[kind];
        const Example& against = certain_[1 - kind];
        const bool supported = certain_[kind].line != no_line || mark == usual;
        if (doubt.line == no_line || (supported && against.line == no_line)) continue;
        std::string thousands = doubt.text;
        std::erase(thousands, mark);
        const std::string why = against.line == no_line
                                    ? "no other number shows the decimal mark"
                                    : fmt::format("line {} has another decimal mark, in {}",
                                                  against.line, in_quotes(against.text));
        problems.add(doubt.line, fmt::format("{} is ambiguous, since {}; write {} for thousands, "
                                             "or {}0 for a decimal",
                                             in_quotes(doubt.text), why, printable(thousands),
                                             printable(doubt.text)));
    }
}

} // namespace carom::formats
