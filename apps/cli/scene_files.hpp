// Reads and writes scenes for the commands, and shows the warnings.
#pragma once

#include "formats/reading/load_options.hpp"
#include "scene/scene.hpp"
#include "text/problems.hpp"

namespace carom::cli {

formats::AnyScene load(const std::string& name, const formats::LoadOptions& options);

/// Reports what the file of this name could not hold.
void warn_of_losses(const std::string& name, const formats::Warnings& losses);

} // namespace carom::cli
