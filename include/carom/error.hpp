#pragma once

#include <stdexcept>

namespace carom {

/// A bad argument. The call that throws it has changed nothing.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace carom
