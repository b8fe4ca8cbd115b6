#include "formats/xyz/xyz_text.hpp"

#include "text/text.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <charconv>

namespace carom::formats {
namespace {

/// `also_first` escapes the first character, whatever it is. The format allows only ASCII, and
/// OVITO garbles the rest.
std::string escaped(std::string_view text, std::string_view syntax, bool also_first) {
    std::string result;
    for (const unsigned char byte : text) {
        const auto letter = static_cast<char>(byte);
        if ((also_first && result.empty()) || byte <= ' ' || byte > '~' ||
            syntax.find(letter) != npos) {
            result += fmt::format("%{:02X}", byte);
        } else {
            result += letter;
        }
    }
    return result;
}

/// Removes one key or value from the front of `line`.
std::string take_term(std::string_view& line, bool is_key) {
    constexpr std::string_view opening = "\"'{[";
    constexpr std::string_view closing = "\"'}]";
    std::string term;
    std::string open; // What closes each quotation or bracket that we are in.
    for (bool starts = true; !line.empty(); line.remove_prefix(1), starts = false) {
        const char byte = line.front();
        if (open.empty() && (is_blank(byte) || (is_key && byte == '='))) break;
        const bool may_open = starts || (byte == '[' && open.ends_with(']'));
        if (byte == '\\' && line.size() > 1) {
            line.remove_prefix(1);
            term += line.front() == 'n' ? '\n' : line.front();
        } else if (may_open && opening.find(byte) != npos) {
            open += closing[opening.find(byte)];
        } else if (open.ends_with(byte)) {
            open.pop_back();
        } else {
            term += byte;
        }
    }
    return term;
}

} // namespace

std::string xyz_word(std::string_view text) {
    return text.empty() ? "-" : escaped(text, "%\"'\\", text == "-");
}

std::string text_of_xyz_word(std::string_view word) {
    return word == "-" ? "" : text_of_xyz_phrase(word);
}

std::string xyz_type(std::string_view text) {
    const std::string word = xyz_word(text);
    const bool needs_mark = !text.empty() && word.find_first_of("#+-0123456789") == 0;
    return needs_mark ? '#' + word : word;
}

std::string text_of_xyz_type(std::string_view word) {
    return text_of_xyz_word(word.substr(word.starts_with('#') ? 1 : 0));
}

std::string xyz_phrase(std::string_view text) {
    // ASE would read these as numbers, flags or JSON.
    const bool has_type =
        text.starts_with('_') || text.find_first_not_of("0123456789+-.,_eETF ") == npos;
    return fmt::format("\"{}\"", escaped(text, "%\"'\\={}[]", has_type));
}

std::string text_of_xyz_phrase(std::string_view phrase) {
    std::string text;
    for (std::size_t i = 0; i < phrase.size(); ++i) {
        const char* digits = phrase.data() + i + 1;
        unsigned char byte = 0;
        if (phrase[i] == '%' && i + 2 < phrase.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            text += static_cast<char>(byte);
            i += 2;
        } else {
            text += phrase[i];
        }
    }
    // Then the per cent signs were another writer's own.
    return problem_of_text(text) ? std::string(phrase) : text;
}

XyzKeys xyz_keys(std::string_view line) {
    XyzKeys keys;
    for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
        const std::string key = take_term(line, true);
        line = trimmed(line);
        if (!line.starts_with('=')) continue;
        line = trimmed(line.substr(1));
        keys[lower_case(key)] = take_term(line, false);
    }
    return keys;
}

} // namespace carom::formats
