#include "edmd_peer.hpp"

#include "measure.hpp"

#include <fmt/os.h>

#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <stdexcept>

namespace carom::bench {
namespace {

namespace fs = std::filesystem;

void write_start(const fs::path& path, const Box3& box, const std::vector<BallDef3>& balls) {
    auto file = fmt::output_file(path.string());
    const Vec3 size = box.max - box.min;
    file.print("{}\n{} {} {}\n", balls.size(), size.x, size.y, size.z);
    for (const BallDef3& ball : balls) {
        const Vec3 place = ball.position - box.min;
        file.print("a {} {} {} {}\n", place.x, place.y, place.z, ball.radius);
    }
}

/// The program reports once in each unit of time. Its CPU clock is read at two of the reports, so
/// its loading and its set-up do not count. Zero if it stopped before.
double watch(std::FILE* reports, pid_t child, int from, int until) {
    clockid_t clock{};
    if (clock_getcpuclockid(child, &clock) != 0) return 0;
    double first_seconds = 0;
    double first_collisions = 0;
    std::array<char, 512> line{};
    while (std::fgets(line.data(), line.size(), reports) != nullptr) {
        double time = 0;
        double collisions = 0;
        if (std::sscanf(line.data(), "Simtime: %lf, Collisions: %lf", &time, &collisions) != 2) {
            continue;
        }
        if (time >= until) {
            return (collisions - first_collisions) / (cpu_seconds(clock) - first_seconds);
        }
        if (time > from) continue;
        first_seconds = cpu_seconds(clock);
        first_collisions = collisions;
    }
    return 0;
}

} // namespace

double edmd_collision_rate(const fs::path& program, const Box3& box,
                           const std::vector<BallDef3>& balls, int from, int until) {
    const fs::path executable = fs::absolute(program);
    std::string folder = (fs::temp_directory_path() / "carom-bench-XXXXXX").string();
    if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("can't make " + folder);
    write_start(fs::path(folder) / "init.sph", box, balls);

    // On a terminal the program flushes each line as it is written.
    int terminal = -1;
    const pid_t child = forkpty(&terminal, nullptr, nullptr, nullptr);
    if (child == 0) {
        if (chdir(folder.c_str()) == 0) execl(executable.c_str(), executable.c_str(), nullptr);
        _exit(1);
    }
    double rate = 0;
    if (child > 0) {
        std::FILE* reports = fdopen(terminal, "r");
        rate = watch(reports, child, from, until);
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        std::fclose(reports);
    }
    fs::remove_all(folder);
    if (rate > 0) return rate;
    throw std::runtime_error(
        fmt::format("{} did not report up to time {}", program.string(), until));
}

} // namespace carom::bench
