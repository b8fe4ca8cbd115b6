// Runs a peer that is a program of its own.
#pragma once

#include "text/helper_program.hpp"

#include <sys/resource.h>

#include <sstream>

namespace carom::bench {

struct PeerRun {
    double cpu_seconds = 0;
    std::string output;
};

/// Throws unless it succeeds.
inline PeerRun run_peer(const std::vector<std::string>& command) {
    const auto seconds_of_children = [] {
        rusage used{};
        getrusage(RUSAGE_CHILDREN, &used);
        return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               1e-6 * static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    };
    const double before = seconds_of_children();
    formats::HelperProgram peer(command.at(0), command);
    peer.finish();
    std::ostringstream output;
    peer.copy_output(output);
    return {seconds_of_children() - before, output.str()};
}

} // namespace carom::bench
