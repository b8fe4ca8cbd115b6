#include "scene_files.hpp"

#include "console.hpp"
#include "text/errors.hpp"

#include <fmt/format.h>

namespace carom::cli {

formats::AnyPackedScene load_packed(const std::string& name, const formats::LoadOptions& options,
                                    formats::Source* source) {
    formats::Warnings warnings;
    const auto show = [&warnings] {
        for (const std::string& warning : warnings) report("warning: " + warning);
    };
    try {
        formats::AnyPackedScene scene =
            formats::load_packed_scene(name, options, &warnings, source);
        show();
        return scene;
    } catch (const formats::InputError&) {
        show(); // A misspelt column may be the cause.
        throw;
    }
}

formats::AnyScene load(const std::string& name, const formats::LoadOptions& options,
                       formats::Source* source) {
    return formats::unpacked(load_packed(name, options, source));
}

void protect_rest_of_file(const formats::Destination& destination, const std::string& scene,
                          const formats::Source& source) {
    using formats::Format;
    if (!replaces(destination, scene)) return;
    const auto refuse = [&](std::string_view loss) {
        throw formats::InputError(
            fmt::format("{} is also the input, and writing it would {}; name another file",
                        destination.name, loss));
    };
    if (!source.left_out.empty()) refuse("lose " + source.left_out);
    const Format format = formats::format_to_write(destination.name);
    const bool holds_as_much = format == source.format || format == Format::snapshot ||
                               (format == Format::tsv && source.format == Format::csv) ||
                               (format == Format::csv && source.format == Format::tsv) ||
                               (format == Format::json && source.format != Format::snapshot);
    if (!holds_as_much) refuse("change its format");
}

void warn_of_losses(const std::string& name, const formats::Warnings& losses) {
    for (const std::string& loss : losses) report(fmt::format("warning: {}: {}", name, loss));
}

} // namespace carom::cli
