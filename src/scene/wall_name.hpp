#pragma once

#include "fields/lists.hpp"

namespace carom::formats {

inline std::string_view wall_name(Wall wall) { return detail::name_of(wall); }

} // namespace carom::formats
