// Numbers as people and spreadsheets write them, in any locale.
#pragma once

#include "text/problems.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace carom::formats {

struct WrittenNumber {
    double value = 0;
    char mark = 0; ///< The decimal point or comma, if it has one.
    /// The mark, which `value` takes for a decimal one, could also set off thousands: 1,250.
    bool ambiguous = false;
};

/// Nothing unless all of `text` is one finite number.
std::optional<WrittenNumber> read_number(std::string_view text);

/// True or false, T or F, yes or no, 1 or 0.
std::optional<bool> read_flag(std::string_view text);

/// Settles the ambiguous numbers of a file by its other numbers.
class DecimalMarks {
public:
    void note(const WrittenNumber& number, std::string_view text, Line line);
    /// Adds a problem if the file does not show that they are decimals. `usual` is the decimal mark
    /// of such a file where nothing speaks against it.
    void check(char usual, Problems& problems) const;

private:
    struct Example {
        std::string text;
        Line line = no_line;
    };
    /// For the point, and for the comma.
    std::array<Example, 2> certain_, ambiguous_;
};

} // namespace carom::formats
