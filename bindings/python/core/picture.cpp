#include "session.hpp"

#ifdef CAROM_PICTURES
#include "draw/compose.hpp"
#include "draw/film/film.hpp"
#include "draw/stage.hpp"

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

py::bytes png(const Session& self, int width, int height, bool y_down) {
    const draw::Stage stage(self.read([](const auto& game) { return copy_of(game); }));
    const draw::State state = stage.state();
    const draw::Camera camera(state, y_down);
    const Vec2 size{width, height};
    const double unit = std::max(std::min(size.x / 1280, size.y / 720), 0.7);
    draw::Picture picture;
    draw::compose({state, stage.scales(), {}}, {.y_down = y_down},
                  draw::Projection(camera, {{}, size, unit}), picture);
    draw::Image image({width, height});
    draw::paint(picture, image);
    std::ostringstream out;
    draw::write_png(out, image);
    return out.str();
}

} // namespace

void bind_picture(SessionClass& session) { session.def("png", &png); }
#else
void bind_picture(SessionClass& /*session*/) {}
#endif

} // namespace carom::python
