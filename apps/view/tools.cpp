// The tools that add and remove things, and the list of all tools.
#include "draw/scenery.hpp"
#include "view/placement.hpp"
#include "view/tool.hpp"

#include <utility>

namespace carom::view {
namespace {

using draw::length;

constexpr draw::Stroke outline{draw::color::accent, 1.5};
constexpr draw::Rgba danger = draw::rgb(0xff5c5c);
constexpr double chain_spacing = 14; ///< In the viewport's units.
/// A new ball covers the arrow that was drawn for it in this much watching.
constexpr double arrow_seconds = 0.3;

void outline_sphere(draw::Pen& pen, Vec3 centre, double radius, draw::Stroke stroke) {
    const draw::Projected seen = pen.view().of(centre);
    pen.ring(seen.pixel, radius * seen.scale, stroke);
}

/// From the press to the pointer, in the scene. Zero for a click.
Vec3 stretch(const Workbench& bench, Vec2 from, Vec2 to) {
    if (length(to - from) <= click_slack * bench.viewport.unit) return {};
    return bench.view().point_at(to) - bench.view().point_at(from);
}

void add_obstacle(Workbench& bench, ObstacleDef3 shape) {
    bench.player.edit([shape = std::move(shape)](draw::Stage& on) { on.add_obstacle(shape); });
}

class BallTool final : public Tool {
public:
    void press(Workbench& /*bench*/, Pointer pointer) override { start_ = pointer.pixel; }

    void release(Workbench& bench, Pointer pointer) override {
        const Vec2 start = std::exchange(start_, std::nullopt).value_or(pointer.pixel);
        draw::Ball ball = ball_for(bench, start);
        const std::optional<Vec3> place = free_place_for(ball, bench.state(), bench.view());
        if (!place) throw Error("There is no room for a ball there.");
        ball.position = *place;
        ball.velocity =
            stretch(bench, start, pointer.pixel) / (arrow_seconds * bench.player.rate());
        bench.player.edit([ball](draw::Stage& stage) { stage.add_ball(ball); });
    }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        const draw::Ball ball = ball_for(bench, start_.value_or(pixel));
        outline_sphere(pen, ball.position, ball.radius, outline);
        if (start_) pen.arrow(*start_, pixel, {outline.color, 2.5});
    }

private:
    /// As dense as the scene's typical ball.
    static draw::Ball ball_for(Workbench& bench, Vec2 pixel) {
        const draw::Scales& scales = bench.player.stage().scales();
        const double radius = bench.new_radius;
        return {.position = inside_walls(bench.state(), bench.view().point_at(pixel), radius),
                .radius = radius,
                .mass = scales.mass * std::pow(radius / scales.radius, bench.state().dimensions)};
    }

    std::optional<Vec2> start_;
};

class PegTool final : public Tool {
public:
    void press(Workbench& /*bench*/, Pointer pointer) override { start_ = pointer.pixel; }

    void release(Workbench& bench, Pointer pointer) override {
        ObstacleDef3 peg = peg_for(bench, pointer.pixel);
        start_.reset();
        add_obstacle(bench, std::move(peg));
    }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        const ObstacleDef3 peg = peg_for(bench, pixel);
        outline_sphere(pen, peg.position, peg.radius, outline);
    }

private:
    [[nodiscard]] ObstacleDef3 peg_for(const Workbench& bench, Vec2 pixel) const {
        const Vec2 centre = start_.value_or(pixel);
        const double drawn = length(stretch(bench, centre, pixel));
        return {.type = ObstacleType::peg,
                .position = bench.view().point_at(centre),
                .radius = drawn > 0 ? drawn : bench.new_radius};
    }

    std::optional<Vec2> start_;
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
        add_obstacle(bench, std::move(chain));
    }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        ObstacleDef3 chain = chain_for(bench);
        chain.points.insert(chain.points.end(), 2, pen.view().point_at(pixel));
        draw::draw_chain(pen, chain, outline.color);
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
    void press(Workbench& bench, Pointer pointer) override { drag(bench, pointer); }

    void drag(Workbench& bench, Pointer pointer) override {
        const draw::State& state = bench.state();
        if (const draw::Ball* ball = ball_at(state, bench.view(), pointer.pixel)) {
            bench.remove_ball(ball->id);
        } else if (const auto* obstacle = obstacle_at(state, bench.view(), pointer.pixel)) {
            bench.player.edit([id = obstacle->id](draw::Stage& on) { on.remove_obstacle(id); });
        }
    }

    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override {
        const draw::State& state = bench.state();
        if (const draw::Ball* ball = ball_at(state, pen.view(), pixel)) {
            outline_sphere(pen, ball->position, ball->radius, {danger, 2.5});
        } else if (const draw::Obstacle* obstacle = obstacle_at(state, pen.view(), pixel)) {
            outline_sphere(
                pen, obstacle->shape.position,
                draw::form_of(obstacle->shape) != draw::Form::lines ? obstacle->shape.radius : 0,
                {danger, 2.5});
            draw::draw_chain(pen, obstacle->shape, danger);
        }
    }
};

template <class T> std::unique_ptr<Tool> make() { return std::make_unique<T>(); }

} // namespace

std::span<const ToolKind> tool_kinds() {
    static constexpr std::array kinds{
        ToolKind{"Grab", "Click a ball to read it; drag it to throw it", make_grab_tool},
        ToolKind{"Ball", "Click to add a ball; drag to give it a velocity", make<BallTool>},
        ToolKind{"Peg", "Click to add a peg; drag to size it", make<PegTool>},
        ToolKind{"Chain", "Drag to draw a chain", make<ChainTool>},
        ToolKind{"Erase", "Click or sweep over balls and obstacles", make<EraseTool>}};
    return kinds;
}

} // namespace carom::view
