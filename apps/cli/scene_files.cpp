#include "scene_files.hpp"

#include "console.hpp"
#include "formats/load_scene.hpp"
#include "text/errors.hpp"

#include <fmt/format.h>

namespace carom::cli {

formats::AnyScene load(const std::string& name, const formats::LoadOptions& options) {
    formats::Warnings warnings;
    const auto show = [&warnings] {
        for (const std::string& warning : warnings) report("warning: " + warning);
    };
    try {
        formats::AnyScene scene = formats::load_scene(name, options, &warnings);
        show();
        return scene;
    } catch (const formats::InputError&) {
        show(); // A misspelt column may be the cause.
        throw;
    }
}

void warn_of_losses(const std::string& name, const formats::Warnings& losses) {
    for (const std::string& loss : losses) report(fmt::format("warning: {}: {}", name, loss));
}

} // namespace carom::cli
