#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace carom::formats {

/// Counts from 1.
using Line = std::uint32_t;

struct Problem {
    Line line = 0;
    std::string cause;
};

/// Gathers what is wrong with one file, so that its author can mend it in one go.
class Problems {
public:
    static constexpr std::size_t most_listed = 20;

    explicit Problems(std::string_view file_name);

    void add(Line line, std::string cause);
    [[nodiscard]] bool empty() const { return listed_.empty(); }
    /// Whether looking for more would show nothing new.
    [[nodiscard]] bool full() const { return more_; }

    /// Throws an `InputError` that lists the problems by line, if there are any.
    void throw_if_any() const;
    /// Throws an `InputError` for a problem that makes all others meaningless.
    [[noreturn]] void give_up(Line line, std::string_view cause) const;

private:
    std::string file_name_;
    std::vector<Problem> listed_;
    bool more_ = false;
};

} // namespace carom::formats
