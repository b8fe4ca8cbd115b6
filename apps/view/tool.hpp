#pragma once

#include "draw/pen.hpp"
#include "view/workbench.hpp"

#include <memory>
#include <span>

namespace carom::view {

/// In the viewport's units. Less movement is no drag.
constexpr double click_slack = 4;

/// Of what a tool is about to add.
constexpr draw::Stroke tool_outline{draw::color::accent, 1.5};

struct Pointer {
    Vec2 pixel{};
    double seconds = 0; ///< On a clock that runs in real time.
};

/// What the left button does in the scene. `drag`, `hold` and `release` come only after a `press`.
/// A gesture that cannot be carried out throws `Error`, and the user is told.
class Tool {
public:
    Tool() = default;
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    /// The pointer moves over the scene, with the button up.
    virtual void hover(Workbench& /*bench*/, Pointer /*pointer*/) {}
    virtual void press(Workbench& bench, Pointer pointer) = 0;
    virtual void drag(Workbench& /*bench*/, Pointer /*pointer*/) {}
    /// Once in each frame, which is about to play `elapsed` seconds.
    virtual void hold(Workbench& /*bench*/, double /*elapsed*/) {}
    virtual void release(Workbench& /*bench*/, Pointer /*pointer*/) {}
    /// Whether it has begun something that takes more presses.
    [[nodiscard]] virtual bool is_under_way() const { return false; }
    /// Shows what a press at `pixel`, or the release of the present one, would do.
    virtual void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const = 0;
};

struct ToolKind {
    const char* name;
    const char* hint;
    std::unique_ptr<Tool> (*make)();
};

/// In the order of the tool bar, and of the keys from 1 up.
std::span<const ToolKind> tool_kinds();

std::unique_ptr<Tool> make_grab_tool();
std::unique_ptr<Tool> make_block_tool();
std::unique_ptr<Tool> make_polygon_tool();

} // namespace carom::view
