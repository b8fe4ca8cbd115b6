// The bytes of a file, in pieces of a bounded size.
#pragma once

#include "text/problems.hpp"

#include <streambuf>
#include <string>
#include <string_view>

namespace carom::formats {

/// Drops UTF-8's byte-order marks. Gives up through `problems` where it cannot read on.
class TextInput {
public:
    static constexpr int end = -1;

    TextInput(std::streambuf& bytes, const Problems& problems);

    /// The next bytes, which are none only at the end.
    std::string_view ahead() {
        while (next_ == piece_.size() && !ended_) read_piece();
        return {piece_.data() + next_, piece_.size() - next_};
    }
    /// The next byte, or `end`.
    int peek() { return ahead().empty() ? end : static_cast<unsigned char>(piece_[next_]); }
    /// No further than what `ahead` or `peek` has shown.
    void skip(std::size_t count = 1) { next_ += count; }
    /// Appends the next bytes to `out`. Returns false if there were fewer.
    bool take(std::size_t count, std::string& out);

private:
    void read_piece();

    std::streambuf* bytes_;
    const Problems* problems_;
    std::string piece_;
    std::size_t next_ = 0;
    std::uint64_t bytes_read_ = 0;
    bool ended_ = false;
};

/// Lines that end with LF, CRLF or CR.
class LineReader {
public:
    LineReader(TextInput& input, const Problems& problems) : input_(&input), problems_(&problems) {}

    /// Returns false at the end.
    bool next();
    /// Passes over blank lines.
    bool next_with_text();

    [[nodiscard]] std::string_view text() const { return text_; }
    /// For a line of words: turns its no-break spaces into plain ones.
    std::string_view spaced_text();
    /// The bytes that ended the line, or LF if the file did.
    [[nodiscard]] std::string_view ending() const { return ending_; }
    [[nodiscard]] Line number() const { return number_; }

private:
    TextInput* input_;
    const Problems* problems_;
    std::string text_;
    std::string_view ending_;
    Line number_ = 0;
};

} // namespace carom::formats
