#include "formats/reading/frames.hpp"

#include "text/text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace carom::formats {
namespace {

class FrameReader {
public:
    FrameReader(const Reading& reading, const BeginRows& begin_rows)
        : reading_(&reading), begin_rows_(&begin_rows), lines_(reading.input, reading.problems) {}

    std::pair<Frame, BallRows> read() && {
        const std::optional<std::size_t>& wanted = reading_->options.frame;
        for (; (!wanted || frames_ <= *wanted) && lines_.next_with_text(); ++frames_) {
            read_frame(!wanted || frames_ == *wanted);
        }
        if (frames_ == 0) reading_->problems.give_up(1, "the file is empty");
        tell_of_frames(frames_, reading_->options, reading_->problems);
        if (lines_.next_with_text()) reading_->problems.leave_out("other frames");
        return {std::move(frame_), std::move(rows())};
    }

private:
    void read_frame(bool kept) {
        Problems& problems = reading_->problems;
        split_words(lines_.spaced_text(), words_);
        if (frames_ > 0 && words_.size() > 2) {
            problems.give_up(lines_.number(), fmt::format("there are more balls than the {} that "
                                                          "line {} counts",
                                                          count_, frame_.line - 1));
        }
        // Some writers of .sph put an ampersand before the count.
        count_ = read_count(words_[0].substr(words_[0].starts_with('&') ? 1 : 0), lines_.number(),
                            problems);
        frame_ = {.line = lines_.number() + 1,
                  .beside_count = std::string(words_.size() > 1 ? words_[1] : "")};
        if (!lines_.next()) fail_short(0);
        frame_.heading = lines_.spaced_text();
        words_.clear();
        rows_.reset();
        for (std::size_t ball = 0; ball < count_; ++ball) {
            if (!lines_.next_with_text()) fail_short(ball);
            if (!kept) continue;
            split_words(lines_.spaced_text(), words_);
            if (words_.size() == 1 && read_number(words_[0])) fail_short(ball);
            add_words(rows(), words_, lines_.number(), problems);
        }
    }

    /// Of the present frame. Its first ball may have a say in the columns.
    BallRows& rows() {
        if (rows_) return *rows_;
        if (words_.size() > limit::columns) {
            reading_->problems.give_up(
                lines_.number(),
                fmt::format("there are more than {} columns", with_commas(limit::columns)));
        }
        return rows_.emplace((*begin_rows_)(frame_, words_));
    }

    [[noreturn]] void fail_short(std::size_t found) const {
        const std::string advice =
            frames_ > 0 ? fmt::format("; --frame {} reads the frame before", frames_ - 1) : "";
        reading_->problems.give_up(
            frame_.line - 1, fmt::format("the count is {}, but the frame ends after {}{}",
                                         with_commas(count_), counted(found, "ball"), advice));
    }

    const Reading* reading_;
    const BeginRows* begin_rows_;
    LineReader lines_;
    Words words_;
    Frame frame_;
    std::optional<BallRows> rows_;
    std::size_t count_ = 0;
    std::size_t frames_ = 0;
};

} // namespace

std::size_t read_count(std::string_view word, Line line, const Problems& problems) {
    if (word.empty() || !std::all_of(word.begin(), word.end(), is_digit)) {
        problems.give_up(line, "expected the number of balls, not " + in_quotes(word));
    }
    std::size_t count = limit::balls + 1; // Stays if the number overflows.
    std::from_chars(word.data(), word.data() + word.size(), count);
    problems.check_count(count, line);
    return count;
}

void tell_of_frames(std::size_t frames, const LoadOptions& options, Problems& problems) {
    if (options.frame && *options.frame >= frames) {
        problems.give_up(no_line,
                         fmt::format("there is no frame {}: the file has {}, counted from 0",
                                     *options.frame, counted(frames, "frame")));
    }
    if (frames < 2) return;
    problems.leave_out("other frames");
    if (options.frame) return;
    problems.warn(no_line, fmt::format("took the last of {} frames; --frame 0 takes the first",
                                       with_commas(frames)));
}

std::pair<Frame, BallRows> read_frames(const Reading& reading, const BeginRows& begin_rows) {
    return FrameReader(reading, begin_rows).read();
}

void add_words(BallRows& rows, const Words& words, Line line, Problems& problems) {
    if (words.size() == rows.columns().size()) return rows.add(words, line);
    problems.add(line,
                 fmt::format("the line has {}, but there are {}", counted(words.size(), "value"),
                             counted(rows.columns().size(), "column")));
    if (problems.full()) problems.throw_if_any();
}

} // namespace carom::formats
