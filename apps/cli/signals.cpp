#include "signals.hpp"

#include "text/output_file.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace carom::cli {
namespace {

using SignalAction = struct sigaction;

/// Wrappers such as `timeout` send a signal both to the program and to its group. Signals this
/// close together are one request.
constexpr std::int64_t echo_milliseconds = 1000;

std::atomic<bool> gentle = false;
std::atomic<int> first_signal = 0;
std::atomic<std::int64_t> first_signal_milliseconds = 0;

std::int64_t milliseconds_now() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * std::int64_t{1000} + now.tv_nsec / 1'000'000;
}

void on_signal(int signal) {
    if (gentle && first_signal == 0) {
        first_signal_milliseconds = milliseconds_now();
        first_signal = signal;
    }
    if (gentle && milliseconds_now() - first_signal_milliseconds < echo_milliseconds) return;
    formats::discard_unfinished_outputs();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

} // namespace

void handle_signals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    SignalAction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
    if (!under_nohup) sigaction(SIGHUP, &action, nullptr);
}

void stop_gently_on_signals() { gentle = true; }

int stop_signal() { return first_signal; }

} // namespace carom::cli
