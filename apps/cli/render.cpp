#include "commands.hpp"
#include "console.hpp"
#include "draw/film/film.hpp"
#include "draw/film/studio.hpp"
#include "formats/format.hpp"
#include "progress_bar.hpp"
#include "scene_files.hpp"
#include "text/errors.hpp"
#include "text/output_file.hpp"
#include "text/text.hpp"
#include "validate/validate.hpp"

#include <fmt/format.h>

namespace carom::cli {
namespace {

using formats::InputError;
using run::FrameTimes;

enum class Format : std::uint8_t { png, gif, mp4 };

constexpr double most_frames = 1e6;

Format format_of(const std::string& name) {
    const std::string extension = formats::extension_of(name);
    if (extension == ".png") return Format::png;
    if (extension == ".gif") return Format::gif;
    if (extension == ".mp4") return Format::mp4;
    throw InputError(fmt::format("--out {}: end the name with .png, .gif or .mp4", name));
}

struct Plan {
    Format format = Format::png;
    draw::Size size{};
    FrameTimes times{};
    double frames_per_second = 0; ///< Of the film. `times` counts them in simulated time.
};

FrameTimes times_of(const RenderCommand& command, const draw::Stage& stage, Format format) {
    const double format_fps = format == Format::gif ? 25 : 60;
    const FrameTimes times{command.from.value_or(stage.time()),
                           command.until.value_or(stage.time() + stage.duration()),
                           command.fps.value_or(format_fps)};
    detail::validate_number(command.until ? "--until" : "time + duration", times.end);
    if (std::min(times.start, times.end) < stage.time()) {
        const bool end = times.end < stage.time();
        throw InputError(fmt::format("{} {} is before the scene's time, which is {}",
                                     end ? "--until" : "--from", end ? times.end : times.start,
                                     stage.time()));
    }
    if (times.end < times.start) {
        throw InputError(fmt::format("--from {} is after the end, at {}", times.start, times.end));
    }
    if (!(times.fps > 0)) throw InputError(fmt::format("--fps must be above 0, not {}", times.fps));
    return times;
}

void check_film(const Plan& plan) {
    const bool gif = plan.format == Format::gif;
    const double least_fps = 0.01;
    const double most_fps = gif ? draw::most_gif_fps : 1000;
    if (plan.frames_per_second < least_fps || plan.frames_per_second > most_fps) {
        throw InputError(fmt::format("{} plays {} to {} frames a second, not {:g}; change --fps or "
                                     "--speed",
                                     gif ? "a GIF" : "an MP4", least_fps, most_fps,
                                     plan.frames_per_second));
    }
    const double frames = (plan.times.end - plan.times.start) * plan.times.fps;
    if (frames > most_frames || !plan.times.distinct()) {
        throw InputError(fmt::format("the frames are too many or too close together ({:.3g} of "
                                     "them); lower --until or --fps, or raise --speed",
                                     frames));
    }
    if (!gif && (plan.size.width % 2 != 0 || plan.size.height % 2 != 0)) {
        throw InputError(fmt::format("--size {}x{}: an MP4 needs an even width and height",
                                     plan.size.width, plan.size.height));
    }
}

Plan plan_of(const RenderCommand& command, const draw::Stage& stage, Format format) {
    const draw::Size usual = format == Format::gif ? draw::Size{640, 360} : draw::Size{1280, 720};
    Plan plan{format, command.size.value_or(usual), times_of(command, stage, format)};
    plan.frames_per_second = plan.times.fps;
    plan.times.fps /= command.speed;
    if (format != Format::png) check_film(plan);
    return plan;
}

/// Returns what was drawn, in words.
std::string write(std::ostream& out, draw::Stage& stage, const Plan& plan,
                  const RenderCommand& command) {
    ProgressBar progress(stage.time(), plan.times.end, true);
    draw::Studio studio(stage, plan.size, command.look,
                        [&] { progress.update(stage.time(), stage.collision_counts()); });
    if (plan.format != Format::png) {
        const std::size_t frames =
            studio.film(out, {plan.times, plan.frames_per_second, plan.format == Format::mp4,
                              command.gif_colors});
        return fmt::format("{} from time {:g} to {:g}", counted(frames, "frame"), plan.times.start,
                           stage.time());
    }
    studio.advance_to(plan.times.end);
    draw::write_png(out, studio.shoot());
    return fmt::format("at time {:g}", stage.time());
}

} // namespace

int execute(const RenderCommand& command) {
    const Format format = format_of(command.out);
    draw::Stage stage(load(command.scene, command.options));
    const Plan plan = plan_of(command, stage, format);
    const formats::Destination destination(command.out);
    protect_scene("--out", destination, command.scene);
    formats::OutputFile file(destination);
    const std::string drawn = write(file.stream(), stage, plan, command);
    file.commit();
    report(
        fmt::format("wrote {}: {}x{}, {}", command.out, plan.size.width, plan.size.height, drawn));
    return exit_done;
}

} // namespace carom::cli
