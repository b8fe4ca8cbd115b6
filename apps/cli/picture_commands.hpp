// The commands that show a scene.
#pragma once

#include "draw/film/image.hpp"
#include "draw/look.hpp"
#include "formats/reading/load_options.hpp"

#include <optional>
#include <string>
#include <vector>

namespace carom::cli {

struct RenderCommand {
    std::string scene;
    formats::LoadOptions options;
    std::string out;
    std::optional<double> from;
    std::optional<double> until;
    std::optional<double> fps;
    double speed = 1;
    std::optional<draw::Size> size;
    std::size_t gif_colors = 255;
    draw::Look look;
};

struct ViewCommand {
    std::string scene = "turning-gravity";
    formats::LoadOptions options;
    std::optional<double> until;
    double speed = 1;
    bool paused = false;
    std::optional<draw::Size> size;
    std::optional<double> scale;
    draw::Look look;
    /// The words after `carom`. With none, the user asked for no window in particular.
    std::vector<std::string> arguments;
};

int execute(const RenderCommand& command);
/// `carom` hands this to `carom-view`, so that it need not load the window's libraries itself.
int execute(const ViewCommand& command);

/// Runs the scene instead for a bare `carom`, and otherwise fails. `why` is the obstacle.
int do_without_window(const ViewCommand& command, const std::string& why);

} // namespace carom::cli
