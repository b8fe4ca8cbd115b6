// How the time and the memory of loading grow with a file, and what it takes to refuse a bad one.
#include "formats/load_scene.hpp"
#include "formats/save_scene.hpp"
#include "make/gas.hpp"
#include "measure.hpp"
#include "text/errors.hpp"

#include <fmt/format.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <random>

namespace carom::bench {
namespace {

constexpr std::size_t few = 100'000;
constexpr std::size_t many = 1'000'000;

struct Cost {
    double seconds = 0;
    double megabytes = 0;
};

/// In a process of its own, whose peak memory is that of the work alone.
Cost cost_of(const std::function<void()>& work) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        work();
        _exit(0);
    }
    int status = 1;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error("a measurement failed");
    }
    const auto seconds = [](timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; };
    return {seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss * 1024 / 1e6};
}

/// In no order of space, which is the worst case and the usual one.
template <int D> void write_gas(const std::string& name, std::size_t count) {
    formats::Scene<D> scene = make::make_gas<D>({.balls = count, .packing = 0.3});
    std::shuffle(scene.balls.begin(), scene.balls.end(), std::mt19937(1));
    std::ofstream out(name, std::ios::binary);
    formats::save_scene(out, formats::format_to_write(name), scene);
}

/// From the file to a world that holds every ball.
void load(const std::string& name) {
    formats::AnyScene scene = formats::load_scene(name);
    std::visit([](auto& given) { formats::LiveScene live(std::move(given)); }, scene);
}

/// A world of as many balls that no file or scene ever held, once its clock has moved.
template <int D> void run_engine_alone() {
    const auto side = static_cast<std::size_t>(std::lround(std::pow(many, 1.0 / D)));
    const double spacing = D == 2 ? 1.618 : 1.204; // For the same packing.
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) box.max[axis] = spacing * side;
    World<D> world({.box = box});
    for (std::size_t index = 0; index < many; ++index) {
        BallDef<D> ball{.radius = 0.5};
        for (std::size_t axis = 0, rest = index; axis < D; ++axis, rest /= side) {
            ball.position[axis] = spacing * (rest % side + 0.5);
            ball.velocity[axis] = std::sin(index * (axis + 1.0));
        }
        world.add_ball(ball);
    }
    world.advance(1e-9);
}

template <int D> void measure_loading(const std::string& extension) {
    const std::string small = "few" + extension;
    const std::string large = "many" + extension;
    cost_of([&] { write_gas<D>(small, few); });
    cost_of([&] { write_gas<D>(large, many); });
    std::vector<double> small_times;
    std::vector<double> large_times;
    Cost cost;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        small_times.push_back(cost_of([&] { load(small); }).seconds);
        cost = cost_of([&] { load(large); });
        large_times.push_back(cost.seconds);
    }
    const double engine = cost_of(run_engine_alone<D>).megabytes;
    fmt::print("| `{}`, {}D | {:.2f} | {:.2f} | {:.1f} | {:.0f} | {:.0f} | {:.2f} |\n", extension,
               D, median(small_times), median(large_times),
               median(large_times) / median(small_times), cost.megabytes, engine,
               cost.megabytes / engine);
    std::filesystem::remove(large);
}

/// The file is `start` and then 200 MB of `piece`.
void measure_refusal(const char* title, const std::string& name, const char* start,
                     std::string_view piece) {
    cost_of([&] {
        std::ofstream out(name);
        out << start;
        for (std::size_t bytes = 0; bytes < 200'000'000; bytes += piece.size()) out << piece;
    });
    const Cost cost = cost_of([&] {
        try {
            load(name);
        } catch (const formats::InputError&) {
            return;
        }
        _exit(1);
    });
    fmt::print("| {} | {:.2f} | {:.0f} |\n", title, cost.seconds, cost.megabytes);
    std::filesystem::remove(name);
}

void measure_all() {
    fmt::print("| 200 MB of | Seconds to refuse | MB |\n|---|---|---|\n");
    measure_refusal("XYZ that claims a trillion balls", "a.xyz", "1000000000000\n\n", "X 0 0 0\n");
    measure_refusal("One line of a table", "a.csv", "x,y,r\n", "1,2,3,4,");
    measure_refusal("A quotation that never closes", "a.csv", "x,y,r\n\"", "1,2,3\n");
    measure_refusal("Opening brackets", "a.json", "{\"balls\": ", "[[[[[[[[");
    measure_refusal("One JSON string", "a.json", "{\"description\": \"", "aaaaaaaa");
    measure_refusal("Points of one chain", "a.json", "{\"obstacles\": [{\"points\": [", "[1,2],");

    fmt::print(
        "\n| File | s for 100,000 | s for 1,000,000 | Ratio | MB | The engine's MB | Ratio |\n"
        "|---|---|---|---|---|---|---|\n");
    for (const char* extension : {".json", ".csv", ".xyz", ".sph", ".carom"})
        measure_loading<3>(extension);
    for (const char* extension : {".json", ".txt"}) measure_loading<2>(extension);
}

} // namespace
} // namespace carom::bench

int main() {
    namespace fs = std::filesystem;
    std::error_code error;
    std::string folder = fs::temp_directory_path(error) / "carom-bench-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr || chdir(folder.c_str()) != 0) return 1;
    int status = 0;
    try {
        carom::bench::measure_all();
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        status = 1;
    }
    fs::remove_all(folder, error);
    return status;
}
