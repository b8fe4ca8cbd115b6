#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace carom::formats {

/// Input that cannot be used. Each problem is one line that gives the place and the cause.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& problem) : runtime_error(problem), problems_{problem} {}
    explicit InputError(std::vector<std::string> problems, std::string advice = {})
        : runtime_error(problems.at(0)), problems_(std::move(problems)),
          advice_(std::move(advice)) {}

    [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }
    /// A flag that would mend them all, if there is one.
    [[nodiscard]] const std::string& advice() const { return advice_; }

private:
    std::vector<std::string> problems_;
    std::string advice_;
};

/// An output that could not be written.
class OutputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace carom::formats
