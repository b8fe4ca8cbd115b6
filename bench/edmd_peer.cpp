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
#include <utility>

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

} // namespace

EdmdPeer::EdmdPeer(const fs::path& program, const Box3& box, const std::vector<BallDef3>& balls)
    : program_(fs::absolute(program)),
      folder_((fs::temp_directory_path() / "carom-bench-XXXXXX").string()) {
    if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("can't make " + folder_);
    write_start(fs::path(folder_) / "init.sph", box, balls);

    // On a terminal the program flushes each line as it is written.
    int terminal = -1;
    child_ = forkpty(&terminal, nullptr, nullptr, nullptr);
    if (child_ == 0) {
        if (chdir(folder_.c_str()) == 0) execl(program_.c_str(), program_.c_str(), nullptr);
        _exit(1);
    }
    if (child_ < 0) throw std::runtime_error("can't start " + program_.string());
    reports_ = fdopen(terminal, "r");
    kill(child_, SIGSTOP);
}

EdmdPeer::~EdmdPeer() {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
    std::fclose(reports_);
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

double EdmdPeer::take_turn(double collisions) {
    clockid_t clock{};
    const bool lives = clock_getcpuclockid(child_, &clock) == 0 && kill(child_, SIGCONT) == 0;
    std::array<char, 512> line{};
    while (lives && std::fgets(line.data(), line.size(), reports_) != nullptr) {
        double total = 0;
        if (std::sscanf(line.data(), "Simtime: %*f, Collisions: %lf", &total) != 1 ||
            total < collisions_ + collisions) {
            continue;
        }
        const double seconds = cpu_seconds(clock);
        kill(child_, SIGSTOP);
        return (total - std::exchange(collisions_, total)) /
               (seconds - std::exchange(seconds_, seconds));
    }
    throw std::runtime_error(program_.string() + " stopped before its turn was over");
}

} // namespace carom::bench
