// Files of any format, as text in memory.
#pragma once

#include "formats/load_scene.hpp"
#include "formats/save_scene.hpp"
#include "text/errors.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace carom::formats {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct File {
    std::string name;
    std::string text;
    LoadOptions options{};

    [[nodiscard]] AnyScene read(Warnings* warnings = nullptr) const {
        std::istringstream in(text);
        return read_scene(in, name, options, warnings);
    }

    template <int D> [[nodiscard]] Scene<D> scene() const { return std::get<Scene<D>>(read()); }

    [[nodiscard]] Warnings warnings() const {
        Warnings found;
        static_cast<void>(read(&found));
        return found;
    }

    /// All problems, each on a line.
    [[nodiscard]] std::string refusal() const {
        std::string lines;
        try {
            static_cast<void>(read());
        } catch (const InputError& error) {
            for (const std::string& problem : error.problems()) lines += problem + "\n";
        }
        return lines;
    }

    [[nodiscard]] File converted(const std::string& new_name, Warnings* losses = nullptr) const {
        std::ostringstream out;
        const Warnings lost = std::visit(
            [&](const auto& given) { return save_scene(out, format_to_write(new_name), given); },
            read());
        if (losses != nullptr) *losses = lost;
        return {new_name, out.str()};
    }

    /// Everything that the file holds, to the last bit.
    [[nodiscard]] std::string json() const { return converted("a.json").text; }
};

/// With its byte-order mark.
inline std::string utf_16(std::u16string_view text, bool big_end = false) {
    std::string bytes;
    for (const char16_t unit : u"\ufeff" + std::u16string(text)) {
        const auto low = static_cast<char>(unit & 0xffU);
        const auto high = static_cast<char>(unit >> 8U);
        bytes += {big_end ? high : low, big_end ? low : high};
    }
    return bytes;
}

} // namespace carom::formats
