// Reads and writes scenes for the commands, and shows the warnings.
#pragma once

#include "formats/load_scene.hpp"
#include "run/overwriting.hpp"

namespace carom::cli {

formats::AnyScene load(const std::string& name, const formats::LoadOptions& options,
                       formats::Source* source = nullptr);
formats::AnyPackedScene load_packed(const std::string& name, const formats::LoadOptions& options,
                                    formats::Source* source = nullptr);

using run::protect_scene;
using run::replaces;

/// A scene may replace the file that it came from: that is how a run goes on in steps. Throws
/// `InputError` if more than the old state would be lost.
void protect_rest_of_file(const formats::Destination& destination, const std::string& scene,
                          const formats::Source& source);

/// Reports what the file of this name could not hold.
void warn_of_losses(const std::string& name, const formats::Warnings& losses);

} // namespace carom::cli
