#include "commands.hpp"
#include "console.hpp"
#include "signals.hpp"
#include "text/errors.hpp"

#include <carom/error.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <ios>
#include <new>

namespace carom::cli {
namespace {

/// Otherwise an output file would get the number of a closed stream, and the messages with it.
void fill_closed_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

} // namespace

int execute(const PrintCommand& command) {
    print(command.text);
    return exit_done;
}

} // namespace carom::cli

int main(int argc, char** argv) {
    using namespace carom::cli;
    try {
        fill_closed_standard_streams();
        std::ios::sync_with_stdio(false); // Gives standard input a buffer.
        handle_signals();
        return std::visit([](const auto& command) { return execute(command); },
                          parse_command_line(argc, argv));
    } catch (const carom::formats::InputError& error) {
        for (const std::string& problem : error.problems()) report(problem);
        if (!error.advice().empty()) report(error.advice());
        return exit_bad_input;
    } catch (const carom::Error& error) {
        report(error.what());
        return exit_bad_input;
    } catch (const std::bad_alloc&) {
        report("out of memory");
        return exit_failed;
    } catch (const std::exception& error) {
        report(error.what());
        return exit_failed;
    }
}
