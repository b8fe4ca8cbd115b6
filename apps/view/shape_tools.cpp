// The tools that add blocks and polygons.
#include "draw/scenery.hpp"
#include "view/annotations.hpp"
#include "view/obstacle_tool.hpp"

#include <utility>

namespace carom::view {
namespace {

using draw::length;

// In the viewport's units.
constexpr double corner_reach = 9;
constexpr double corner_spacing = 14;

class BlockTool final : public ObstacleTool {
public:
    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        draw::Obstacle block{.shape = obstacle_for(bench, pixel)};
        block.turn = block.shape.orientation;
        if (draw::has_facets(block.shape)) {
            block.facets = std::make_shared<draw::Facets>(draw::facets_of(block.shape));
        }
        draw_outline(pen, block, tool_outline);
    }

protected:
    /// From corner to corner on the screen. In 3D it is level, and as deep as it is wide.
    [[nodiscard]] ObstacleDef3 obstacle_for(const Workbench& bench, Vec2 pixel) const override {
        const draw::Projection view = bench.view();
        const Vec2 start = start_or(pixel);
        const bool is_click = length(pixel - start) <= click_slack * bench.viewport.unit;
        const Vec2 drawn =
            is_click ? Vec2{6, 2} * bench.new_radius : (pixel - start) / view.scale();
        const double thinnest = bench.new_radius / 2;
        ObstacleDef3 block{.type = ObstacleType::block,
                           .position = view.point_at(draw::between(start, pixel, 0.5)),
                           .size = {std::max(std::abs(drawn.x), thinnest),
                                    std::max(std::abs(drawn.y), thinnest), 0}};
        if (bench.camera.perspective) block.size.z = block.size.x;
        return block;
    }
};

/// Takes one click for each corner, or one drag round the whole.
class PolygonTool final : public Tool {
public:
    void press(Workbench& bench, Pointer pointer) override {
        if (bench.camera.perspective) throw Error("A polygon needs a 2D scene.");
        began_empty_ = corners_.empty();
        closes_ = !began_empty_ && (is_near(bench, pointer.pixel, corners_.front(), corner_reach) ||
                                    is_near(bench, pointer.pixel, corners_.back(), click_slack));
        if (!closes_) corners_.push_back(bench.view().point_at(pointer.pixel));
    }

    void drag(Workbench& bench, Pointer pointer) override {
        if (corners_.empty() || closes_) return;
        if (is_near(bench, pointer.pixel, corners_.back(), corner_spacing)) return;
        // A loop that overshoots its start would cross itself.
        closes_ =
            corners_.size() >= 3 && is_near(bench, pointer.pixel, corners_.front(), corner_spacing);
        if (!closes_) corners_.push_back(bench.view().point_at(pointer.pixel));
    }

    void release(Workbench& bench, Pointer /*pointer*/) override {
        if (!closes_ && !(began_empty_ && corners_.size() >= 3)) return;
        closes_ = false;
        draw::Path points = std::exchange(corners_, {});
        if (points.size() < 3)
            throw Error("Click at least three corners, and then the first again.");
        bench.add_obstacle({.type = ObstacleType::polygon, .points = std::move(points)});
    }

    [[nodiscard]] bool is_under_way() const override { return !corners_.empty(); }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        if (bench.camera.perspective) return;
        const bool at_start =
            corners_.size() >= 3 && is_near(bench, pixel, corners_.front(), corner_reach);
        draw::Path path = corners_;
        path.push_back(at_start ? corners_.front() : pen.view().point_at(pixel));
        pen.fill_any(path, faded(tool_outline.color, 0.15));
        for (std::size_t i = 1; i < path.size(); ++i) pen.line(path[i - 1], path[i], tool_outline);
        pen.ring(pen.view().of(path.front()).pixel,
                 (at_start ? corner_reach : click_slack) * bench.viewport.unit, tool_outline);
    }

private:
    static bool is_near(const Workbench& bench, Vec2 pixel, Vec3 corner, double reach) {
        return length(pixel - bench.view().of(corner).pixel) <= reach * bench.viewport.unit;
    }

    draw::Path corners_;
    bool began_empty_ = false; ///< At the last press.
    bool closes_ = false;      ///< At the next release.
};

} // namespace

std::unique_ptr<Tool> make_block_tool() { return std::make_unique<BlockTool>(); }
std::unique_ptr<Tool> make_polygon_tool() { return std::make_unique<PolygonTool>(); }

} // namespace carom::view
