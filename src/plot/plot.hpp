// Plots of numbers, as a paper has them.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace carom::plot {

// In every text, what stands between two $ is in italics, and between two ^ or _ raised or lowered.
// A backslash takes that meaning from the character after it.

/// A text that shows these very characters.
inline std::string verbatim(std::string_view characters) {
    std::string text;
    for (const char byte : characters) {
        if (std::string_view("$^_\\").find(byte) != std::string_view::npos) text += '\\';
        text += byte;
    }
    return text;
}

enum class Mark : std::uint8_t { line, dashes, dots };

struct Series {
    std::string name{}; ///< With none, it is not in the legend.
    Mark mark = Mark::line;
    std::size_t color = 0; ///< 0 is for theory, and the others are for data.
    std::vector<double> x{};
    std::vector<double> y{};
    std::vector<double> errors{}; ///< Of y, for dots. It may be empty, or have NaN.
};

struct Axis {
    std::string label;
    bool logarithmic = false;
};

/// A linear y axis always shows zero. Points that an axis can't show are left out.
struct Plot {
    std::string title;
    Axis x;
    Axis y;
    std::vector<Series> series{};
};

enum class Format : std::uint8_t { png, pdf, svg };

/// Throws in a build that can't draw.
void require_plots();

/// Side by side. Throws `OutputError`.
void write_plots(std::ostream& out, Format format, const std::vector<Plot>& plots);

} // namespace carom::plot
