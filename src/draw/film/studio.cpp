#include "draw/film/studio.hpp"

#include "draw/film/film.hpp"
#include "draw/film/palette.hpp"

namespace carom::draw {
namespace {

/// Bounds the work between two calls of `on_progress`.
constexpr std::uint64_t work_in_a_slice = 1U << 14U;

/// So that a few very fast balls leave colours for the rest.
constexpr double share_below_top_speed = 0.98;
/// Of the balls that move, a rehearsal looks at about this many in each frame.
constexpr std::size_t speeds_in_a_frame = 1000;
/// A ball this many diagonals from the middle of a level has fallen out of it.
constexpr double farthest_in_level = 2;

/// Where the balls go in the frames of a film, and how fast.
class Scout {
public:
    explicit Scout(State first) : first_(std::move(first)), bounds_(bounds_of(first_)) {
        const auto has_end = [](const Obstacle& one) {
            return form_of(one.shape) != Form::half_space;
        };
        if (std::ranges::any_of(first_.obstacles, has_end))
            reach_ = farthest_in_level * bounds_.diagonal();
    }

    void watch(const State& state) {
        const std::size_t stride = state.balls.size() / speeds_in_a_frame + 1;
        for (std::size_t i = 0; i < state.balls.size(); ++i) {
            const Ball& ball = state.balls[i];
            if (i % stride == 0 && ball.velocity != Vec3{} && is_in_level(ball))
                speeds_.push_back(length(ball.velocity));
            if (outermost_.empty()) outermost_.assign(6, ball);
            for (int axis = 0; axis < 3; ++axis) {
                Ball& lowest = outermost_[axis];
                Ball& highest = outermost_[axis + 3];
                if (ball.position[axis] < lowest.position[axis]) lowest = ball;
                if (ball.position[axis] > highest.position[axis]) highest = ball;
            }
        }
    }

    /// Nothing if no ball has moved.
    [[nodiscard]] std::optional<double> top_speed() {
        if (speeds_.empty()) return std::nullopt;
        const auto rank = static_cast<std::ptrdiff_t>(share_below_top_speed * speeds_.size());
        std::nth_element(speeds_.begin(), speeds_.begin() + rank, speeds_.end());
        return speeds_[rank];
    }

    /// The first frame, and a ball at each end of the space that the balls have used.
    [[nodiscard]] State all_in_view() const {
        State state = first_;
        for (Ball ball : outermost_) {
            ball.id.index = std::numeric_limits<std::uint32_t>::max(); // They stay in order.
            if (is_in_level(ball)) state.balls.push_back(ball);
        }
        return state;
    }

private:
    [[nodiscard]] bool is_in_level(const Ball& ball) const {
        return length(ball.position - bounds_.centre()) <= reach_;
    }

    State first_;
    Bounds bounds_;
    double reach_ = detail::never;
    std::vector<Ball> outermost_;
    std::vector<double> speeds_;
};

} // namespace

Studio::Studio(Stage& stage, Size size, const Look& look, std::function<void()> on_progress)
    : stage_(stage), look_(look), on_progress_(std::move(on_progress)), scales_(stage.scales()),
      image_(size) {}

void Studio::rehearse(const run::FrameTimes& times) {
    Stage copy = stage_;
    leap(copy, times.start);
    Scout scout(copy.state());
    for (std::uint64_t frame = 0; times.at(frame) <= times.end; ++frame) {
        leap(copy, times.at(frame));
        copy.capture(state_);
        scout.watch(state_);
    }
    set_top_speed(scout.top_speed().value_or(top_speed()));
    camera_.emplace(scout.all_in_view(), look_.y_down);
}

double Studio::top_speed() const { return scales_.speed * top_speed_in_scales; }

void Studio::set_top_speed(double speed) { scales_.speed = speed / top_speed_in_scales; }

void Studio::advance_to(double time) {
    const double pace = scales_.pace;
    const double trail_start = time - Trails::longest_lifetime(pace);
    leap(stage_, look_.trails ? trail_start : time);
    const double step = Trails::lifetime(pace) / 30;
    while (stage_.time() < time) {
        trails_.follow(stage_.state(), pace);
        const double next = std::max(stage_.time() + step, std::nextafter(stage_.time(), time));
        leap(stage_, std::min(next, time));
    }
}

const Image& Studio::shoot() {
    stage_.capture(state_, look_);
    if (!camera_) camera_.emplace(state_, look_.y_down);
    const Vec2 size{image_.size.width, image_.size.height};
    const double unit = std::max(std::min(size.x / 1280, size.y / 720), 0.7);
    const Projection view(*camera_, {{}, size, unit});
    compose({state_, scales_, trails_}, look_, view, picture_);
    paint(picture_, image_, solids_);
    on_progress_();
    return image_;
}

std::size_t Studio::film(std::ostream& out, const FilmPlan& plan) {
    // ffmpeg starts first, so that its absence costs no wait.
    std::unique_ptr<Film> film;
    if (plan.is_mp4) film = start_mp4(out, image_.size, plan.frames_per_second);
    std::size_t frame = 0;
    for (; plan.times.at(frame) <= plan.times.end; ++frame) {
        advance_to(plan.times.at(frame));
        const Image& image = shoot();
        if (!film) {
            const auto palette = choose_palette(image, state_, look_, plan.gif_colors);
            film = start_gif(out, image_.size, plan.frames_per_second, palette);
        }
        film->add(image);
    }
    film->finish();
    return frame;
}

void Studio::leap(Stage& stage, double time) {
    // An advance may begin with a look at every ball, which a slice must be worth.
    const AdvanceOptions slice{.max_work =
                                   std::max<std::uint64_t>(work_in_a_slice, stage.ball_count())};
    if (!(time > stage.time())) return;
    while (stage.advance_to(time, slice).stop == Stop::budget) on_progress_();
    on_progress_();
}

} // namespace carom::draw
