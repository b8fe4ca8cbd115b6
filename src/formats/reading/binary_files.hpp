// Files that people try, and that no reader could make sense of.
#pragma once

#include "text/problems.hpp"

namespace carom::formats {

/// `head` is the start of the file. Gives up with what the file seems to be.
void refuse_unless_text(std::string_view head, const Problems& problems);

} // namespace carom::formats
