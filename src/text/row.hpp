#pragma once

#include "text/number_text.hpp"

#include <carom/vec.hpp>

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

namespace carom::formats {

/// Builds text from numbers and plain words, none of which needs quoting.
template <char Separator> class Row {
public:
    Row& word(std::string_view word) {
        if (!text_.empty()) text_ += Separator;
        text_ += word;
        return *this;
    }
    Row& index(std::uint32_t index) { return word(std::to_string(index)); }
    Row& number(double number) {
        word("");
        append_number(text_, number);
        return *this;
    }
    /// With zeros for the components beyond its own.
    template <int D> Row& vector(Vec<D> vector, int components = 3) {
        for (int axis = 0; axis < components; ++axis) number(axis < D ? vector[axis] : 0);
        return *this;
    }

    [[nodiscard]] const std::string& text() const { return text_; }

    /// Writes the row, and starts the next.
    void end(std::ostream& out) {
        text_ += '\n';
        out << text_;
        text_.clear();
    }

private:
    std::string text_;
};

using CsvRow = Row<','>;
using WordRow = Row<' '>;

} // namespace carom::formats
