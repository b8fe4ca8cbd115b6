// Pictures and films of a world.
#include "session.hpp"

#ifdef CAROM_PICTURES
#include "draw/film/film.hpp"
#include "draw/film/studio.hpp"
#include "scene/color_text.hpp"
#include "without_gil.hpp"

#include <sstream>
#endif

namespace carom::python {

#ifdef CAROM_PICTURES
namespace {

template <int D> formats::AnyScene copy_of(const Game<D>& game) {
    formats::Scene<D> scene{game.settings_now()};
    for (const BallId id : game.world().balls()) {
        scene.labels.set(scene.balls.size(), game.label(id));
        scene.balls.push_back(game.world().ball(id));
    }
    scene.resumed = game.world();
    return scene;
}

draw::Stage stage_of(const Session& self) {
    return draw::Stage(self.read([](const auto& game) { return copy_of(game); }));
}

/// Python has checked the keys.
draw::Look look_from(const py::dict& keys) {
    const auto color = keys["color"].cast<std::string>();
    return {.coloring = color == "speed"   ? draw::Coloring::speed
                        : color == "sleep" ? draw::Coloring::sleep
                                           : draw::Coloring::own,
            .trails = keys["trails"].cast<bool>(),
            .arrows = keys["arrows"].cast<bool>(),
            .force_chains = keys["force_chains"].cast<bool>(),
            .y_down = keys["y_down"].cast<bool>()};
}

draw::Size size_from(const py::dict& keys) {
    return {keys["width"].cast<int>(), keys["height"].cast<int>()};
}

py::bytes png(const Session& self, const py::dict& keys) {
    draw::Stage stage = stage_of(self);
    draw::Studio studio(stage, size_from(keys), look_from(keys), [] {});
    std::ostringstream out;
    draw::write_png(out, studio.shoot());
    return out.str();
}

/// The file's bytes, and the speed that its last colour stands for.
py::tuple film(const Session& self, const py::dict& keys, bool is_mp4) {
    draw::Stage stage = stage_of(self);
    const double until = keys["until"].cast<double>();
    const double steps = keys["frames"].cast<double>() - 1;
    const draw::FilmPlan plan{.times = {stage.time(), until, steps / (until - stage.time())},
                              .frames_per_second = keys["fps"].cast<double>(),
                              .is_mp4 = is_mp4};
    if (!plan.times.distinct())
        throw Error("the frames are too close together for the clock to tell apart");
    const draw::Size size = size_from(keys);
    const draw::Look look = look_from(keys);
    double top_speed = keys["top_speed"].is_none() ? 0 : keys["top_speed"].cast<double>();
    std::ostringstream out;
    {
        WithoutGil without_gil;
        draw::Studio studio(stage, size, look, [&] { without_gil.answer_signals(); });
        studio.rehearse(plan.times);
        if (top_speed > 0) studio.set_top_speed(top_speed);
        top_speed = studio.top_speed();
        studio.film(out, plan);
    }
    return py::make_tuple(py::bytes(out.str()), top_speed);
}

/// From slow to fast.
py::list speed_colors() {
    constexpr int steps = 4;
    py::list colors;
    for (int step = 0; step <= steps; ++step) {
        const draw::Rgba color = draw::speed_color(static_cast<double>(step) / steps);
        colors.append(formats::color_text({color.red, color.green, color.blue}));
    }
    return colors;
}

} // namespace

void bind_picture(SessionClass& session) {
    session.def("png", &png).def("film", &film).def_static("speed_colors", &speed_colors);
}
#else
void bind_picture(SessionClass& /*session*/) {}
#endif

} // namespace carom::python
