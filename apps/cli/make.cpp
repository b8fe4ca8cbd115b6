#include "commands.hpp"
#include "console.hpp"
#include "formats/errors.hpp"
#include "formats/output_file.hpp"
#include "formats/save_scene.hpp"
#include "formats/text.hpp"
#include "scene_files.hpp"

#include <fmt/core.h>

namespace carom::cli {
namespace {

template <int D> void write_gas(const MakeGasCommand& command) {
    const formats::Destination destination(command.out);
    formats::OutputFile out(destination);
    const formats::Scene<D> scene = make::make_gas<D>(command.gas);
    const formats::Warnings losses =
        formats::save_scene(out.stream(), formats::format_to_write(command.out), scene);
    out.commit();
    warn_of_losses(command.out, losses);
    if (destination.kind != formats::Destination::Kind::file) return;

    const Vec<D> size = scene.world.box.value_or(Box<D>{}).max;
    std::string sides = fmt::format("{:.6g}", size.x);
    for (int axis = 1; axis < D; ++axis) sides += fmt::format(" x {:.6g}", size[axis]);
    print(fmt::format("{}: {} in a {}box of {}\n", formats::printable(command.out),
                      counted(scene.balls.size(), "ball"), command.gas.periodic ? "periodic " : "",
                      sides));
}

} // namespace

int execute(const MakeGasCommand& command) {
    if (command.dimensions == 2) {
        write_gas<2>(command);
    } else if (command.dimensions == 3) {
        write_gas<3>(command);
    } else {
        throw formats::InputError(
            fmt::format("--dimensions must be 2 or 3, not {}", command.dimensions));
    }
    return exit_done;
}

} // namespace carom::cli
