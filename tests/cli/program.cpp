#include "program.hpp"

#include <nlohmann/json.hpp>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace carom::test {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream in(text);
    for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
    return parts;
}

bool redirect(int stream, const std::string& path, int flags) {
    return dup2(open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0600), stream) == stream;
}

} // namespace

std::map<std::string, double> Outcome::summary() const {
    std::map<std::string, double> numbers;
    const nlohmann::json object = nlohmann::json::parse(out);
    for (const auto& [key, value] : object.items()) {
        if (value.is_null()) continue;
        // JSON pointers name what is nested, as in `stress/0/1`.
        const nlohmann::json flat = value.flatten();
        for (const auto& [way, leaf] : flat.items()) {
            if (leaf.is_null()) continue;
            numbers[key + way] = leaf.is_boolean() ? leaf.get<bool>() : leaf.get<double>();
        }
    }
    return numbers;
}

Program::Program(const TemporaryFolder& folder, const std::string& arguments,
                 const Surroundings& surroundings) {
    streams_.write("in", surroundings.input);
    std::vector<std::string> words = split("carom " + arguments, ' ');
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    const std::string& device = surroundings.error_device;

    process_ = fork();
    if (process_ < 0) throw std::runtime_error("cannot start a process");
    if (process_ > 0) return;
    const rlimit limit{surroundings.file_size_limit, surroundings.file_size_limit};
    if (redirect(STDIN_FILENO, streams_.path("in"), O_RDONLY) &&
        redirect(STDOUT_FILENO, streams_.path("out"), O_WRONLY | O_CREAT) &&
        redirect(STDERR_FILENO, device.empty() ? streams_.path("err") : device,
                 O_WRONLY | O_CREAT) &&
        chdir(folder.path().c_str()) == 0 && setenv("TERM", "xterm", 1) == 0 &&
        (limit.rlim_max == RLIM_INFINITY || setrlimit(RLIMIT_FSIZE, &limit) == 0)) {
        execv(CAROM_PROGRAM, argv.data());
    }
    constexpr int could_not_start = 127;
    _exit(could_not_start);
}

Program::~Program() {
    if (process_ == 0) return;
    send(SIGKILL);
    waitpid(process_, nullptr, 0);
}

void Program::send(int signal) const {
    if (process_ > 0) kill(process_, signal);
}

Outcome Program::wait() {
    int status = 0;
    rusage usage{};
    wait4(std::exchange(process_, 0), &status, 0, &usage);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), streams_.read("out"),
            streams_.read("err"), usage.ru_maxrss};
}

testing::AssertionResult failed(const Outcome& outcome, int status, const std::string& cause) {
    const bool complained = outcome.err.find(cause) != std::string::npos;
    if (outcome.status == status && outcome.out.empty() && complained) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "status " << outcome.status << ", output \""
                                       << outcome.out << "\", errors \"" << outcome.err << '"';
}

Table parse_csv(const std::string& text) {
    Table rows;
    for (const std::string& line : split(text, '\n')) rows.push_back(split(line, ','));
    return rows;
}

} // namespace carom::test
