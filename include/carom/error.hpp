#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace carom {

/// A bad argument. The call that throws it has changed nothing.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    Error(const std::string& message, std::string field)
        : std::runtime_error(message), field_(std::move(field)) {}

    /// The field or argument at fault, as the message spells it: `obstacles[2].radius`. Empty if
    /// the error is about no single one.
    [[nodiscard]] const std::string& field() const noexcept { return field_; }

private:
    std::string field_;
};

} // namespace carom
