#include "commands.hpp"
#include "console.hpp"

#include <fmt/format.h>

namespace carom::cli {

int do_without_window(const ViewCommand& command, const std::string& why) {
    const bool asked_for_window = !command.arguments.empty();
    report(fmt::format("cannot open a window: {}{}", why,
                       asked_for_window ? "" : fmt::format("; running {} instead", command.scene)));
    RunCommand run;
    run.scene = command.scene;
    const int status = asked_for_window ? exit_failed : execute(run);
    report(fmt::format("for a film of it: carom render {} --out film.gif", command.scene));
    if (!asked_for_window) report("`carom --help` lists the commands");
    return status;
}

} // namespace carom::cli
