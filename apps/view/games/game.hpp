#pragma once

#include "view/tool.hpp"

#include <string>

namespace carom::view {

struct Scoreboard {
    std::string score{}; ///< Shown large. It may be empty.
    std::string status{};
    std::string hint{}; ///< What to do next.
};

/// A way to play a scene. It is also the tool that the mouse plays with. All that must outlast a
/// rewind is in the stage, and changes only through the player's edits.
class Game : public Tool {
public:
    /// After each frame's simulation.
    virtual void update(Workbench& bench) = 0;
    /// Drops what the mouse has begun.
    virtual void cancel() = 0;
    /// What shows with any tool, wherever the pointer is.
    virtual void draw(Workbench& /*bench*/, draw::Pen& /*pen*/) {}
    virtual Scoreboard scoreboard(Workbench& bench) const = 0;
};

} // namespace carom::view
