#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace carom::formats {

/// Counts from 1.
using Line = std::uint32_t;
constexpr Line no_line = 0;
/// In place of the line of a ball that could not be read, and that no check need look at.
constexpr Line unread_ball = ~Line{0};

/// What did not stop the work, but the user should know. Each is one line.
using Warnings = std::vector<std::string>;

struct Problem {
    Line line = 0;
    std::string cause;
};

/// Gathers what is wrong with one file, so that its author can mend it in one go.
class Problems {
public:
    static constexpr std::size_t most_listed = 20;

    explicit Problems(std::string_view file_name, Warnings* warnings = nullptr);

    /// Tells nothing twice.
    void warn(Line line, std::string_view what);
    /// To ask before a kind of warning of which a file could cause any number.
    [[nodiscard]] bool takes_warnings() const {
        return warnings_ != nullptr && warnings_->size() < most_listed;
    }

    /// Notes data that the file holds and the scene does not, such as `other frames`.
    void leave_out(std::string what) { left_out_ = std::move(what); }
    /// The last such, or nothing.
    [[nodiscard]] const std::string& left_out() const { return left_out_; }

    void add(Line line, std::string cause);
    [[nodiscard]] bool empty() const { return listed_.empty(); }
    /// Whether looking for more would show nothing new.
    [[nodiscard]] bool full() const { return more_; }

    /// Throws an `InputError` that lists the problems by line, if there are any.
    void throw_if_any(std::string_view advice = {}) const;
    /// Throws an `InputError` for a problem that makes all others meaningless.
    [[noreturn]] void give_up(Line line, std::string_view cause) const;
    /// These two give up beyond the limit.
    void check_size(std::uint64_t file_bytes) const;
    void check_count(std::size_t balls, Line line) const;

private:
    std::string file_name_;
    Warnings* warnings_;
    std::string left_out_;
    std::vector<Problem> listed_;
    bool more_ = false;
};

} // namespace carom::formats
