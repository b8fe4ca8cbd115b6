#include "pool_peer.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace carom::bench {

Pooltool::Pooltool(const char* python) {
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0) {
        throw std::runtime_error("can't make a pipe");
    }
    std::signal(SIGPIPE, SIG_IGN);
    child_ = fork();
    if (child_ < 0) throw std::runtime_error("can't start a process");
    if (child_ == 0) {
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        execlp(python, python, CAROM_POOL_PEER, nullptr);
        std::perror(python);
        _exit(1);
    }
    close(in[0]);
    close(out[1]);
    shots_ = fdopen(in[1], "w");
    answers_ = fdopen(out[0], "r");
}

Pooltool::~Pooltool() {
    std::fclose(shots_);
    std::fclose(answers_);
    waitpid(child_, nullptr, 0);
}

Played Pooltool::play(const std::vector<BallDef2>& balls) {
    for (const BallDef2& ball : balls) {
        fmt::print(shots_, "{} {} {} {} ", ball.position.x, ball.position.y, ball.velocity.x,
                   ball.velocity.y);
    }
    std::fputc('\n', shots_);
    std::fflush(shots_);
    Played played;
    if (std::fscanf(answers_, "%lf %lf", &played.seconds, &played.ball_collisions) != 2) {
        throw std::runtime_error("pooltool gave no answer");
    }
    return played;
}

} // namespace carom::bench
