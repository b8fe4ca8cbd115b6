#include "commands.hpp"
#include "formats/save_scene.hpp"
#include "scene_files.hpp"
#include "text/output_file.hpp"

namespace carom::cli {

int execute(const ConvertCommand& command) {
    const formats::Format format = formats::format_to_write(command.out);
    const formats::Destination destination(command.out);
    formats::Source source;
    const formats::AnyPackedScene scene = load_packed(command.scene, command.options, &source);
    protect_rest_of_file(destination, command.scene, source);
    formats::OutputFile out(destination);
    const formats::Warnings losses = std::visit(
        [&](const auto& given) { return formats::save_scene(out.stream(), format, given); }, scene);
    out.commit();
    warn_of_losses(command.out, losses);
    return exit_done;
}

} // namespace carom::cli
