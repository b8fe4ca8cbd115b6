#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace carom::test {

/// Starts a program from the PATH. `output` becomes the pipe from its standard output.
inline pid_t start_program(std::vector<std::string> words, int& output) {
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t process = 0;
    const int error = posix_spawnp(&process, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    output = ends[0];
    if (error != 0) throw std::runtime_error("cannot start " + words[0]);
    return process;
}

/// Runs a program that must succeed.
inline std::string output_of(const std::vector<std::string>& words) {
    int pipe = -1;
    const pid_t process = start_program(words, pipe);
    std::string output;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(pipe, block.data(), block.size())) > 0;) {
        output.append(block.data(), count);
    }
    close(pipe);
    int status = 0;
    waitpid(process, &status, 0);
    if (status != 0) throw std::runtime_error(words[0] + " failed");
    return output;
}

} // namespace carom::test
