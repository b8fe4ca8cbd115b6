#pragma once

#include "text/text_input.hpp"

namespace carom::formats {

/// JSON as people type it, as the bytes of strict JSON. A comment or a run of blanks becomes one
/// space, and so does a comma before a closing bracket.
class JsonText {
public:
    JsonText(TextInput& input, const Problems& problems) : input_(&input), problems_(&problems) {}

    /// The next byte, or `TextInput::end`.
    int peek() {
        if (!fetched_) fetch();
        return next_;
    }
    void skip() {
        fetched_ = false;
        line_ = next_line_;
    }

    /// Of the last byte that was skipped. The parser looks one byte past a number, so blanks count
    /// for the line on which they start.
    [[nodiscard]] Line line() const { return line_; }
    [[nodiscard]] bool blank_so_far() const { return last_mark_ == 0; }

private:
    void fetch();
    int take();
    void skip_blanks_and_comments();
    void skip_comment();

    TextInput* input_;
    const Problems* problems_;
    Line input_line_ = 1;
    Line line_ = 1;
    Line next_line_ = 1;
    int next_ = 0;
    bool fetched_ = false;
    bool in_string_ = false;
    bool escaped_ = false;
    int last_mark_ = 0;           ///< The last byte outside a string that was not blank.
    std::size_t value_bytes_ = 0; ///< Since the last comma, colon or bracket.
};

} // namespace carom::formats
