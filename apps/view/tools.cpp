// The tools that add and remove things, and the list of all tools.
#include "draw/scenery.hpp"
#include "view/annotations.hpp"
#include "view/obstacle_tool.hpp"
#include "view/placement.hpp"

#include <utility>

namespace carom::view {
namespace {

using draw::length;

constexpr draw::Rgba danger = draw::rgb(0xff5c5c);
constexpr double chain_spacing = 14; ///< In the viewport's units.
/// A new ball covers the arrow that was drawn for it in this much watching.
constexpr double arrow_seconds = 0.3;
constexpr double aim_seconds = 1.5; ///< Of watching.

void outline_sphere(draw::Pen& pen, Vec3 centre, double radius, draw::Stroke stroke) {
    const draw::Projected seen = pen.view().of(centre);
    pen.ring(seen.pixel, radius * seen.scale, stroke);
}

/// From the press to the pointer, in the scene. Zero for a click.
Vec3 stretch(const Workbench& bench, Vec2 from, Vec2 to) {
    if (length(to - from) <= click_slack * bench.viewport.unit) return {};
    return bench.view().point_at(to) - bench.view().point_at(from);
}

Vec3 wrapped(const draw::State& state, Vec3 point) {
    for (int axis = 0; axis < 3 && state.box; ++axis) {
        if (!state.periodic[axis]) continue;
        const double period = state.box->max[axis] - state.box->min[axis];
        point[axis] -= period * std::floor((point[axis] - state.box->min[axis]) / period);
    }
    return point;
}

class BallTool final : public Tool {
public:
    void press(Workbench& /*bench*/, Pointer pointer) override { start_ = pointer.pixel; }

    void release(Workbench& bench, Pointer pointer) override {
        const Vec2 start = std::exchange(start_, std::nullopt).value_or(pointer.pixel);
        const std::optional<draw::Ball> ball = throw_for(bench, start, pointer.pixel);
        if (!ball) throw Error("There is no room for a ball there.");
        bench.player.edit([ball = *ball](draw::Stage& stage) { stage.add_ball(ball); });
    }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        const draw::Ball ball = ball_for(bench, start_.value_or(pixel));
        outline_sphere(pen, ball.position, ball.radius, tool_outline);
        if (!start_) return;
        if (const std::optional<draw::Ball> thrown = throw_for(bench, *start_, pixel))
            draw_aim(bench, *thrown, pen);
        pen.arrow(*start_, pixel, {tool_outline.color, 2.5});
    }

private:
    static std::optional<draw::Ball> throw_for(Workbench& bench, Vec2 from, Vec2 to) {
        draw::Ball ball = ball_for(bench, from);
        const std::optional<Vec3> place = free_place_for(ball, bench.state(), bench.view());
        if (!place) return std::nullopt;
        ball.position = *place;
        ball.velocity = stretch(bench, from, to) / (arrow_seconds * bench.player.rate());
        return ball;
    }

    /// Dots that fade along the way that the ball would go.
    static void draw_aim(Workbench& bench, const draw::Ball& ball, draw::Pen& pen) {
        constexpr int dots = 60;
        if (ball.velocity == Vec3{}) return;
        const PreviewOptions limits{
            .hits = 3, .duration = aim_seconds * bench.player.rate(), .max_steps = 2000};
        double opacity = 1;
        for (const Vec3 place : bench.player.stage().aim(ball, limits, dots)) {
            pen.disc(pen.view().of(wrapped(bench.state(), place)).pixel, 2 * bench.viewport.unit,
                     draw::faded(tool_outline.color, opacity));
            opacity -= 0.7 / dots;
        }
    }

    /// As dense as the scene's typical ball. It is set on a solid that is under the pointer.
    static draw::Ball ball_for(Workbench& bench, Vec2 pixel) {
        const draw::Scales& scales = bench.player.stage().scales();
        const double radius = bench.new_radius;
        const std::optional<SolidSpot> solid = solid_at(bench.state(), bench.view(), pixel);
        const Vec3 place = solid ? solid->spot.point + solid->spot.normal * (1.5 * radius)
                                 : bench.view().point_at(pixel);
        return {.position = inside_walls(bench.state(), place, radius),
                .radius = radius,
                .mass = scales.mass * std::pow(radius / scales.radius, bench.state().dimensions)};
    }

    std::optional<Vec2> start_;
};

class PegTool final : public ObstacleTool {
public:
    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        const ObstacleDef3 peg = obstacle_for(bench, pixel);
        outline_sphere(pen, peg.position, peg.radius, tool_outline);
    }

protected:
    [[nodiscard]] ObstacleDef3 obstacle_for(const Workbench& bench, Vec2 pixel) const override {
        const Vec2 centre = start_or(pixel);
        const double drawn = length(stretch(bench, centre, pixel));
        return {.type = ObstacleType::peg,
                .position = bench.view().point_at(centre),
                .radius = drawn > 0 ? drawn : bench.new_radius};
    }
};

class ChainTool final : public Tool {
public:
    void press(Workbench& bench, Pointer pointer) override {
        points_ = {bench.view().point_at(pointer.pixel)};
    }

    void drag(Workbench& bench, Pointer pointer) override {
        extend(bench, pointer.pixel, chain_spacing);
    }

    void release(Workbench& bench, Pointer pointer) override {
        extend(bench, pointer.pixel, click_slack);
        ObstacleDef3 chain = chain_for(bench);
        points_.clear();
        if (chain.points.size() < 2) throw Error("Hold the button and move to draw a chain.");
        bench.add_obstacle(std::move(chain));
    }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        ObstacleDef3 chain = chain_for(bench);
        chain.points.insert(chain.points.end(), 2, pen.view().point_at(pixel));
        draw::draw_chain(pen, chain, tool_outline.color);
    }

private:
    void extend(const Workbench& bench, Vec2 pixel, double least_step) {
        const draw::Projection view = bench.view();
        if (length(pixel - view.of(points_.back()).pixel) > least_step * bench.viewport.unit) {
            points_.push_back(view.point_at(pixel));
        }
    }

    [[nodiscard]] ObstacleDef3 chain_for(const Workbench& bench) const {
        return {.type = ObstacleType::chain, .radius = bench.new_radius / 5, .points = points_};
    }

    std::vector<Vec3> points_;
};

class EraseTool final : public Tool {
public:
    void press(Workbench& bench, Pointer pointer) override { erase(bench, pointer.pixel, true); }
    /// A sweep over balls spares the track that they lie on.
    void drag(Workbench& bench, Pointer pointer) override { erase(bench, pointer.pixel, false); }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        const draw::State& state = bench.state();
        if (const draw::Ball* ball = ball_at(state, pen.view(), pixel)) {
            outline_sphere(pen, ball->position, ball->radius, {danger, 2.5});
        } else if (const draw::Obstacle* obstacle = obstacle_at(state, pen.view(), pixel)) {
            draw_outline(pen, *obstacle, {danger, 2.5});
        }
    }

private:
    static void erase(Workbench& bench, Vec2 pixel, bool solids_too) {
        const draw::State& state = bench.state();
        if (const draw::Ball* ball = ball_at(state, bench.view(), pixel)) {
            bench.remove_ball(ball->id);
        } else if (const draw::Obstacle* obstacle = obstacle_at(state, bench.view(), pixel)) {
            if (solids_too || !obstacle->facets) bench.remove_obstacle(obstacle->id);
        }
    }
};

template <class T> std::unique_ptr<Tool> make() { return std::make_unique<T>(); }

} // namespace

std::span<const ToolKind> tool_kinds() {
    static constexpr std::array kinds{
        ToolKind{"Grab", "Click a ball or an obstacle to select it; drag to move it",
                 make_grab_tool},
        ToolKind{"Ball", "Click to add a ball; drag to give it a velocity", make<BallTool>},
        ToolKind{"Peg", "Click to add a peg; drag to size it", make<PegTool>},
        ToolKind{"Chain", "Drag to draw a chain", make<ChainTool>},
        ToolKind{"Block", "Click to add a block; drag from corner to corner", make_block_tool},
        ToolKind{"Polygon", "Click each corner and the first again, or drag round it",
                 make_polygon_tool},
        ToolKind{"Erase", "Click or sweep over balls and obstacles", make<EraseTool>}};
    return kinds;
}

} // namespace carom::view
