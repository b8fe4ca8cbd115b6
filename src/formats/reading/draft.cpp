#include "formats/reading/draft.hpp"

#include "scene/conflicts.hpp"
#include "scene/scene_check.hpp"
#include "scene/separate.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

namespace carom::formats {
namespace {

template <int D> Vec<D> vector_from(const std::vector<double>& numbers, std::size_t first = 0) {
    Vec<D> vector;
    for (int axis = 0; axis < D; ++axis) vector[axis] = numbers[first + axis];
    return vector;
}

template <int D>
void override_box(std::optional<Box<D>>& box, const LoadOptions& options, Problems& problems) {
    constexpr std::size_t axes = D;
    if (const std::size_t given = options.box.size(); given > 0) {
        if (given != axes && given != 2 * axes) {
            problems.give_up(no_line, fmt::format("the scene is {}D, so --box takes {} lengths or "
                                                  "two corners, not {}",
                                                  D, D, counted(given, "number")));
        }
        if (!box) box.emplace();
        box->min = given == axes ? Vec<D>{} : vector_from<D>(options.box);
        box->max = vector_from<D>(options.box, given - axes);
    }
    const auto box_for = [&](std::string_view flag) -> Box<D>& {
        if (box) return *box;
        problems.give_up(no_line,
                         fmt::format("{} needs a box, and there is none; --box gives one", flag));
    };
    if (options.wall_temperature)
        box_for("--wall-temperature").temperature = options.wall_temperature;
    if (options.shear_rate) box_for("--shear-rate").shear_rate = *options.shear_rate;
    if (!options.periodic) return;
    auto& periodic = box_for("--periodic").periodic;
    if (D == 2 && options.periodic->find('z') != std::string::npos) {
        problems.give_up(no_line, "--periodic names z, but the scene is 2D");
    }
    for (std::size_t axis = 0; axis < axes; ++axis) {
        periodic[axis] = options.wraps(axis);
    }
}

template <int D>
void override(PackedScene<D>& scene, const LoadOptions& options, Problems& problems) {
    override_box(scene.world.box, options, problems);
    if (!options.gravity.empty()) {
        if (options.gravity.size() != D) {
            problems.give_up(no_line,
                             fmt::format("the scene is {}D, so --gravity takes {} numbers, not {}",
                                         D, D, options.gravity.size()));
        }
        scene.world.gravity = vector_from<D>(options.gravity);
    }
    if (options.restitution) scene.world.restitution = *options.restitution;
    if (options.well) scene.world.well = options.well;
    if (options.thermostat) scene.world.thermostat = options.thermostat;
    if (options.seed) scene.world.seed = *options.seed;
    if (!options.radius) return;
    for (carom::Source<D>& source : scene.world.sources) source.ball.radius = *options.radius;
    for (BallCore<D>& ball : scene.balls.cores()) ball.radius = *options.radius;
}

template <int D>
void separate_and_tell(PackedScene<D>& scene, double deeper_than, Problems& problems) {
    Separation done;
    try {
        done = separate(scene, deeper_than);
    } catch (const Error& error) {
        problems.give_up(no_line, error.what());
    }
    scene.allow_overlap = false;
    if (done.moved == 0) return;
    problems.warn(no_line, fmt::format("moved {} of {} to clear overlaps, by {:.3g} on average and "
                                       "{:.3g} at most, which is {:.3g} radii of {}",
                                       with_commas(done.moved), counted(scene.balls.size(), "ball"),
                                       done.total / done.moved, done.farthest,
                                       done.farthest / scene.balls[done.farthest_ball].radius,
                                       describe_ball(done.farthest_ball,
                                                     scene.labels.get(done.farthest_ball).name)));
}

template <int D>
void complete(PackedScene<D>& scene, const Draft& draft, const LoadOptions& options,
              Problems& problems) {
    if (scene.resumed && options.change_scene()) {
        scene.allow_overlap = scene.resumed->max_overlap() > deepest_touch;
        scene.resumed.reset();
        problems.warn(no_line, "the flags change the snapshot, so it starts afresh from its "
                               "present positions, and not bit for bit");
    }
    override(scene, options, problems);
    for (const Error& error : problems_of_settings<D>(scene)) {
        const std::string cause = error.what();
        if (options.change_scene()) problems.give_up(no_line, "with these flags, " + cause);
        problems.give_up(draft.settings_line, cause);
    }
    check_balls(scene, draft.ball_lines, problems);
    check_joints(scene, draft.joint_lines, problems);
    problems.throw_if_any();

    if (scene.resumed) {
        scene.allow_overlap = has_overlap(scene, deepest_touch);
    } else if (options.separate || draft.separate_if_needed) {
        separate_and_tell(scene,
                          options.separate ? decimal_round_off : deepest_touch + decimal_round_off,
                          problems);
        check_balls(scene, draft.ball_lines, problems);
        problems.throw_if_any();
    } else if (!scene.allow_overlap) {
        check_overlaps(scene, {draft.ball_lines, draft.obstacle_lines}, problems);
        problems.throw_if_any("--separate moves the balls apart and into the box");
    }
    check_spans(scene, draft.joint_lines, problems);
    problems.throw_if_any();
}

} // namespace

AnyPackedScene complete(Draft draft, const LoadOptions& options, Problems& problems) {
    std::visit([&](auto& scene) { complete(scene, draft, options, problems); }, draft.scene);
    return std::move(draft.scene);
}

} // namespace carom::formats
