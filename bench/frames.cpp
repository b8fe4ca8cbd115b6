// The sandbox's frame time, split into simulation and drawing. It needs a display:
//     xvfb-run -a -s '-screen 0 1280x800x24' bench-frames
#include "make/gas.hpp"
#include "measure.hpp"
#include "table.hpp"
#include "view/window/app.hpp"
#include "view/window/gl.hpp"

#include <fmt/format.h>

#include <chrono>

namespace carom::bench {
namespace {

constexpr int warm_up_frames = 20;
constexpr int timed_frames = 61;
constexpr double frame_seconds = 1.0 / 60;
constexpr double whole_frame = 1e6; ///< As a budget: the window would give up far sooner.

double milliseconds_for(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

template <int D> void measure(std::size_t balls, std::string& renderer) {
    view::Sandbox sandbox("gas", make::make_gas<D>({.balls = balls, .packing = 0.3}), {});
    view::App app(sandbox, {.size = draw::Size{1280, 800}, .scale = 1});
    renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    std::vector<double> simulation;
    std::vector<double> preparing;
    std::vector<double> painting;
    for (int frame = -warm_up_frames; frame < timed_frames; ++frame) {
        simulation.push_back(milliseconds_for([&] { sandbox.update(frame_seconds, whole_frame); }));
        preparing.push_back(milliseconds_for([&] { app.prepare(); }));
        painting.push_back(milliseconds_for([&] {
            app.paint();
            glFinish();
        }));
        if (frame < 0) simulation = preparing = painting = {};
    }
    fmt::print("| {}D | {} | {:.2f} | {:.2f} | {:.1f} | {:.1f} |\n", D, with_commas(balls),
               median(simulation), median(preparing), median(painting),
               median(simulation) + median(preparing) + median(painting));
    std::fflush(stdout);
}

} // namespace
} // namespace carom::bench

int main() try {
    fmt::print("| Gas | Balls | Simulation | Drawing: preparing | Drawing: OpenGL | Frame |\n"
               "|---|---|---|---|---|---|\n");
    std::string renderer;
    for (const std::size_t balls : {1000, 10'000, 100'000})
        carom::bench::measure<2>(balls, renderer);
    for (const std::size_t balls : {1000, 10'000, 100'000})
        carom::bench::measure<3>(balls, renderer);
    fmt::print("\nOpenGL: {}\n", renderer);
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench-frames: %s\n", error.what());
    return 1;
}
