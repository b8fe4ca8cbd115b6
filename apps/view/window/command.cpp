// What `view` does in `carom-view`.
#include "cli/commands.hpp"
#include "cli/scene_files.hpp"
#include "formats/mesh/read_mesh.hpp"
#include "text/errors.hpp"
#include "view/mesh_scene.hpp"
#include "view/window/app.hpp"

#include <fmt/format.h>

namespace carom::cli {
namespace {

formats::AnyScene scene_for(const ViewCommand& command) {
    const formats::LoadOptions& options = command.options;
    if (!formats::is_mesh_file(command.scene)) return load(command.scene, options);
    if (options.change_scene() || options.frame || !options.columns.empty()) {
        throw formats::InputError("a mesh takes none of the flags that change a scene; open it, "
                                  "and save it as a scene first");
    }
    return view::scene_around(formats::read_mesh(command.scene));
}

} // namespace

int execute(const ViewCommand& command) {
    view::Sandbox sandbox(command.scene, scene_for(command), command.look);
    view::Player& player = sandbox.bench().player;
    if (command.until && *command.until < player.stage().time()) {
        throw formats::InputError(fmt::format("--until {} is before the scene's time, which is {}",
                                              *command.until, player.stage().time()));
    }
    player.stop_at(command.until);
    player.set_speed(command.speed);
    if (command.paused || command.until == player.stage().time()) player.pause();
    try {
        view::App(sandbox, {command.size, command.scale}).run();
    } catch (const view::NoWindow& obstacle) {
        return do_without_window(command, obstacle.what());
    }
    return exit_done;
}

} // namespace carom::cli
