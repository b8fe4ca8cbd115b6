// Measures what others have published, and compares.
#include "console.hpp"
#include "reproduction.hpp"
#include "text/errors.hpp"
#include "text/output_file.hpp"
#include "text/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace carom::cli {
namespace {

constexpr std::uint64_t least_collisions = 100'000;

struct Part {
    std::string_view name;
    void (*compare)(Reproduction&);
    bool has_plot = false;
};

constexpr std::array<Part, 6> all_parts{{{"pressure", compare_pressures, true},
                                         {"cooling", compare_cooling, true},
                                         {"wells", compare_wells},
                                         {"shear", compare_shear},
                                         {"hopper", compare_hoppers, true},
                                         {"take-off", compare_take_offs}}};

std::vector<Part> parts_named(const std::vector<std::string>& names) {
    if (names.empty()) return {all_parts.begin(), all_parts.end()};
    std::vector<std::string_view> known(all_parts.size());
    std::transform(all_parts.begin(), all_parts.end(), known.begin(),
                   [](const Part& part) { return part.name; });
    std::vector<Part> parts;
    for (const std::string& name : names) {
        const auto found = std::find(known.begin(), known.end(), name);
        if (found == known.end()) {
            throw formats::InputError(fmt::format("unknown part {}; the parts are {}",
                                                  formats::in_quotes(name),
                                                  fmt::join(known, ", ")));
        }
        parts.push_back(all_parts.at(found - known.begin()));
    }
    return parts;
}

} // namespace

int execute(const ReproduceCommand& command) {
    if (command.collisions < least_collisions) {
        throw formats::InputError(fmt::format("--collisions must be at least {}, not {}",
                                              least_collisions, command.collisions));
    }
    const std::vector<Part> parts = parts_named(command.parts);
    if (command.plot &&
        std::none_of(parts.begin(), parts.end(), [](const Part& part) { return part.has_plot; }))
        throw formats::InputError("--plot has nothing to draw for these parts");
    std::optional<formats::OutputFile> file;
    const std::optional<plot::Format> format = plot_format_of(command.plot.value_or(""));
    if (command.plot) file.emplace(formats::Destination(*command.plot));

    Reproduction reproduction(command);
    for (const Part& part : parts) {
        if (&part != parts.data()) print("\n");
        part.compare(reproduction);
    }
    if (file && format) {
        plot::write_plots(file->stream(), *format, reproduction.plots);
        file->commit();
    }
    if (reproduction.disagreements() == 0) return exit_done;
    report(fmt::format("{} of the figures disagree", reproduction.disagreements()));
    return exit_failed;
}

} // namespace carom::cli
