#include "commands.hpp"
#include "console.hpp"
#include "draw/compose.hpp"
#include "draw/film/film.hpp"
#include "draw/film/palette.hpp"
#include "draw/stage.hpp"
#include "formats/format.hpp"
#include "frame_times.hpp"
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

enum class Format : std::uint8_t { png, gif, mp4 };

constexpr double most_frames = 1e6;
/// A leap between frames is taken in this many parts, for the progress bar.
constexpr int parts_of_a_leap = 2000;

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

/// Moves a scene on, and paints it.
class Studio {
public:
    Studio(draw::Stage& stage, const Plan& plan, const draw::Look& look)
        : stage_(stage), look_(look), image_(plan.size),
          progress_(stage.time(), plan.times.end, true) {}

    /// Also lays the trails that lead up to `time`.
    void advance_to(double time) {
        const double pace = stage_.scales().pace;
        const double trail_start = time - draw::Trails::longest_lifetime(pace);
        leap_to(look_.trails ? trail_start : time);
        const double step = draw::Trails::lifetime(pace) / 30;
        while (stage_.time() < time) {
            trails_.follow(stage_.state(), pace);
            const double next = std::max(stage_.time() + step, std::nextafter(stage_.time(), time));
            stage_.advance_to(std::min(next, time));
        }
    }

    /// The first picture fixes the camera.
    const draw::Image& shoot() {
        stage_.capture(state_);
        if (!camera_) camera_.emplace(state_, look_.y_down);
        const Vec2 size{image_.size.width, image_.size.height};
        const double unit = std::max(std::min(size.x / 1280, size.y / 720), 0.7);
        const draw::Projection view(*camera_, {{}, size, unit});
        draw::compose({state_, stage_.scales(), trails_}, look_, view, picture_);
        draw::paint(picture_, image_, solids_);
        progress_.update(stage_.time(), stage_.collision_counts());
        return image_;
    }

    [[nodiscard]] const draw::State& state() const { return state_; }

private:
    void leap_to(double time) {
        const double start = stage_.time();
        if (!(time > start)) return;
        const double part = (time - start) / parts_of_a_leap;
        const double step = std::max(part, stage_.scales().pace / 60);
        for (int done = 1; stage_.time() < time; ++done) {
            stage_.advance_to(done < parts_of_a_leap ? std::min(start + done * step, time) : time);
            progress_.update(stage_.time(), stage_.collision_counts());
        }
    }

    draw::Stage& stage_;
    draw::Look look_;
    draw::State state_;
    draw::Trails trails_;
    std::optional<draw::Camera> camera_;
    draw::Picture picture_;
    draw::SolidLayer solids_;
    draw::Image image_;
    ProgressBar progress_;
};

/// Returns the number of frames.
std::size_t write_film(std::ostream& out, Studio& studio, const Plan& plan,
                       const RenderCommand& command) {
    // ffmpeg starts first, so that its absence costs no wait.
    std::unique_ptr<draw::Film> film;
    if (plan.format == Format::mp4) film = draw::start_mp4(out, plan.size, plan.frames_per_second);
    std::size_t frame = 0;
    for (; plan.times.at(frame) <= plan.times.end; ++frame) {
        studio.advance_to(plan.times.at(frame));
        const draw::Image& image = studio.shoot();
        if (!film) {
            const auto palette = draw::choose_palette(image, studio.state(), command.look.coloring,
                                                      command.gif_colors);
            film = draw::start_gif(out, plan.size, plan.frames_per_second, palette);
        }
        film->add(image);
    }
    film->finish();
    return frame;
}

/// Returns what was drawn, in words.
std::string write(std::ostream& out, draw::Stage& stage, const Plan& plan,
                  const RenderCommand& command) {
    Studio studio(stage, plan, command.look);
    if (plan.format != Format::png) {
        const std::size_t frames = write_film(out, studio, plan, command);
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
