#pragma once

#include "formats/reports/summary.hpp"

namespace carom::cli {

std::string as_text(const formats::Summary& summary);

} // namespace carom::cli
