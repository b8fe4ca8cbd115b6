#pragma once

#include <optional>
#include <string_view>

namespace carom::formats {

/// The nearest double, in any locale. Nothing unless all of `text` is one finite number: -1.5e3.
std::optional<double> read_plain_number(std::string_view text);

} // namespace carom::formats
