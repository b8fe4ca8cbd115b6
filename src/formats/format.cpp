#include "formats/format.hpp"

#include "formats/json/snapshot.hpp"
#include "text/errors.hpp"
#include "text/number_reader.hpp"
#include "text/text.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace carom::formats {
namespace {

/// Removes the first line from `text`, and returns its words.
Words take_line(std::string_view& text) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    Words words;
    split_words(text.substr(0, end), words);
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
    return words;
}

bool is_number(std::string_view word) { return read_number(word).has_value(); }

bool are_numbers(const Words& words, std::size_t count) {
    return words.size() == count && std::all_of(words.begin(), words.end(), is_number);
}

Format format_by_content(std::string start, bool is_txt) {
    make_spaces_plain(start);
    std::string_view head = trimmed(start);
    if (head.empty() || head.find_first_of("{[/") == 0) return Format::json;
    const Words first = take_line(head);
    if (first.size() != 1 || first[0].find_first_not_of("0123456789") != std::string_view::npos) {
        return Format::csv;
    }
    const bool extended = head.substr(0, head.find('\n')).find('=') != std::string_view::npos;
    const Words second = take_line(head);
    const Words third = take_line(head);
    if (extended) return Format::xyz;
    if (are_numbers(second, 3) && third.size() >= 5 && !is_number(third[0])) return Format::sph;
    return is_txt || are_numbers(second, 9) ? Format::classroom : Format::xyz;
}

} // namespace

std::string extension_of(std::string_view file_name) {
    return lower_case(std::filesystem::path(file_name).extension().string());
}

std::optional<Format> format_of(std::string_view file_name) {
    constexpr std::array<std::pair<std::string_view, Format>, 8> known{{
        {".json", Format::json},
        {".csv", Format::csv},
        {".tsv", Format::tsv},
        {".xyz", Format::xyz},
        {".extxyz", Format::xyz},
        {".sph", Format::sph},
        {".txt", Format::classroom},
        {".carom", Format::snapshot},
    }};
    const std::string given = extension_of(file_name);
    for (const auto& [extension, format] : known) {
        if (extension == given) return format;
    }
    return std::nullopt;
}

Format format_to_write(std::string_view file_name) {
    if (const std::optional<Format> format = format_of(file_name)) return *format;
    const std::string extension = extension_of(file_name);
    if (extension.empty()) return Format::json;
    throw InputError(fmt::format("{}: unknown format {}; end the name with {}",
                                 printable(file_name), in_quotes(extension), format_extensions));
}

Format format_to_read(std::string_view file_name, std::string_view head) {
    if (is_snapshot(head)) return Format::snapshot;
    const std::optional<Format> named = format_of(file_name);
    // Spreadsheets also save their tables as .txt.
    if (named && named != Format::classroom) return *named;
    return format_by_content(std::string(head), named.has_value());
}

} // namespace carom::formats
