#pragma once

#include "text/number_text.hpp"

#include <carom/vec.hpp>

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

namespace carom::formats {

/// Builds rows of numbers and plain words, none of which needs quoting.
class CsvRow {
public:
    CsvRow& word(std::string_view word) {
        text_.append(word).push_back(',');
        return *this;
    }
    CsvRow& index(std::uint32_t index) { return word(std::to_string(index)); }
    CsvRow& number(double number) {
        append_number(text_, number);
        text_ += ',';
        return *this;
    }
    template <int D> CsvRow& vector(Vec<D> vector) {
        for (int axis = 0; axis < D; ++axis) number(vector[axis]);
        return *this;
    }

    /// Writes the row, and starts the next.
    void end(std::ostream& out) {
        text_.back() = '\n';
        out << text_;
        text_.clear();
    }

private:
    std::string text_;
};

} // namespace carom::formats
