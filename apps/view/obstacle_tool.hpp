#pragma once

#include "view/tool.hpp"

#include <optional>
#include <utility>

namespace carom::view {

/// Adds one obstacle for each click or drag.
class ObstacleTool : public Tool {
public:
    void press(Workbench& /*bench*/, Pointer pointer) final { start_ = pointer.pixel; }

    void release(Workbench& bench, Pointer pointer) final {
        ObstacleDef3 obstacle = obstacle_for(bench, pointer.pixel);
        start_.reset();
        bench.add_obstacle(std::move(obstacle));
    }

protected:
    /// For a pointer that has come to `pixel`.
    [[nodiscard]] virtual ObstacleDef3 obstacle_for(const Workbench& bench, Vec2 pixel) const = 0;
    [[nodiscard]] Vec2 start_or(Vec2 pixel) const { return start_.value_or(pixel); }

private:
    std::optional<Vec2> start_;
};

} // namespace carom::view
