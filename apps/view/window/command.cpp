// What `view` does in `carom-view`.
#include "cli/commands.hpp"
#include "cli/scene_files.hpp"
#include "formats/mesh/read_mesh.hpp"
#include "text/errors.hpp"
#include "view/mesh_scene.hpp"
#include "view/window/app.hpp"

#include <fmt/format.h>

namespace carom::cli {

int execute(const ViewCommand& command) {
    formats::AnyScene scene = formats::is_mesh_file(command.scene)
                                  ? view::scene_around(formats::read_mesh(command.scene))
                                  : load(command.scene, command.options);
    view::Sandbox sandbox(command.scene, std::move(scene), command.look);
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
