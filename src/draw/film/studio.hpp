#pragma once

#include "draw/compose.hpp"
#include "draw/film/image.hpp"
#include "draw/film/solid_layer.hpp"
#include "draw/stage.hpp"
#include "run/frame_times.hpp"

#include <functional>

namespace carom::draw {

struct FilmPlan {
    run::FrameTimes times{};
    double frames_per_second = 0; ///< Of the film. `times` counts them in simulated time.
    bool is_mp4 = false;          ///< Or else a GIF.
    std::size_t gif_colors = 255;
};

/// Moves a scene on, and paints it.
class Studio {
public:
    /// It calls `on_progress` between short stretches of work.
    Studio(Stage& stage, Size size, const Look& look, std::function<void()> on_progress);

    /// Plays the frames on a copy, to find a camera that keeps all of them in view and a scale of
    /// colours that suits all their speeds. Without it, both suit the first frame.
    void rehearse(const run::FrameTimes& times);
    /// What the last colour of speeds stands for.
    [[nodiscard]] double top_speed() const;
    void set_top_speed(double speed);

    /// Also lays the trails that lead up to `time`.
    void advance_to(double time);
    /// The first picture fixes the camera.
    const Image& shoot();
    /// Returns the number of frames.
    std::size_t film(std::ostream& out, const FilmPlan& plan);

private:
    void leap(Stage& stage, double time);

    Stage& stage_;
    Look look_;
    std::function<void()> on_progress_;
    Scales scales_;
    State state_;
    Trails trails_;
    std::optional<Camera> camera_;
    Picture picture_;
    SolidLayer solids_;
    Image image_;
};

} // namespace carom::draw
