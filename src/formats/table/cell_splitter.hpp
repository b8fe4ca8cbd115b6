#pragma once

#include "text/words.hpp"

#include <cstdint>
#include <memory>

struct csv_parser;

namespace carom::formats {

/// Cuts the lines of a table into cells, with libcsv.
class CellSplitter {
public:
    enum class Result : std::uint8_t {
        row,
        goes_on, ///< The line ends inside quotation marks.
        stray_quote,
    };

    /// A space stands for any run of blanks, and knows no quotation marks.
    explicit CellSplitter(char separator);

    Result take(std::string_view line, std::string_view ending);
    /// Of the last row, without the empty ones at its end. They last until the next line is taken.
    [[nodiscard]] const Words& cells() const { return cells_; }
    [[nodiscard]] char separator() const { return separator_; }

private:
    char separator_;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    std::string text_;              ///< The cells, one after the other.
    std::vector<std::size_t> ends_; ///< Of each cell in `text_`.
    bool row_ended_ = true;
    Words cells_;
};

} // namespace carom::formats
