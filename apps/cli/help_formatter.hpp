#pragma once

#include <CLI/CLI.hpp>

namespace carom::cli {

/// Newer versions of CLI11 would drop the word Usage, and fill the examples as one paragraph.
class HelpFormatter : public CLI::Formatter {
public:
    HelpFormatter() {
        label("SUBCOMMAND", "COMMAND");
        label("REQUIRED", "(required)");
#if CLI11_VERSION_MAJOR > 2 || CLI11_VERSION_MINOR >= 6
        enable_footer_formatting(false);
#endif
    }

    std::string make_usage(const CLI::App* app, std::string name) const override {
        const std::string usage = Formatter::make_usage(app, name);
        return "Usage: " + usage.substr(usage.find(name));
    }
};

} // namespace carom::cli
