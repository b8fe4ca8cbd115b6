#pragma once

namespace carom::cli {

/// Makes Ctrl-C, SIGTERM and SIGHUP remove unfinished outputs before they end the program, and
/// turns a broken pipe or a file size limit into a failed write.
void handle_signals();

/// From now on those signals only ask for a stop. One that comes well after the first still
/// ends the program at once.
void stop_gently_on_signals();

/// The signal that asked for a stop, or 0.
int stop_signal();

/// What a shell reports for a program that `signal` ended.
constexpr int exit_status_for(int signal) { return 128 + signal; }

} // namespace carom::cli
