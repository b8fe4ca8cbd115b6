#include "scene_flags.hpp"

#include "parse_number.hpp"
#include "text/number_reader.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <array>

namespace carom::cli {
namespace {

using formats::in_quotes;
using formats::InputError;
using formats::LoadOptions;

std::vector<double> parse_numbers(std::string_view flag, const std::string& text) {
    std::vector<double> numbers;
    for (const std::string_view part : formats::split_at(text, ",x ")) {
        if (!part.empty()) numbers.push_back(parse_number<double>(flag, part));
    }
    return numbers;
}

void store_box(const std::string& text, LoadOptions& options) {
    options.box = parse_numbers("--box", text);
    const std::size_t count = options.box.size();
    if (count == 2 || count == 3 || count == 4 || count == 6) return;
    throw InputError("--box takes a length for each axis, as in 16,9, or the lower and the upper "
                     "corner, as in -8,0,8,9, not " +
                     in_quotes(text));
}

bool names_axes(const std::string& text) {
    return text == "all" || text == "none" ||
           (!text.empty() && text.find_first_not_of("xyz,") == std::string::npos);
}

void store_periodic(const std::string& text, LoadOptions& options) {
    if (!names_axes(text)) {
        throw InputError("--periodic takes all, none, or axes such as xy, not " + in_quotes(text));
    }
    options.periodic = text;
}

void store_gravity(const std::string& text, LoadOptions& options) {
    options.gravity = parse_numbers("--gravity", text);
    if (options.gravity.size() == 2 || options.gravity.size() == 3) return;
    throw InputError("--gravity takes a number for each axis, as in 0,-9.81, not " +
                     in_quotes(text));
}

void store_restitution(const std::string& text, LoadOptions& options) {
    const auto value = parse_number<double>("--restitution", text);
    if (value < 0 || value > 1) throw InputError("--restitution must be from 0 to 1, not " + text);
    options.restitution = value;
}

void store_radius(const std::string& text, LoadOptions& options) {
    const auto value = parse_number<double>("--radius", text);
    if (value <= 0) throw InputError("--radius must be above 0, not " + text);
    options.radius = value;
}

/// `example` says what the two are.
template <class Pair>
Pair parse_pair(std::string_view flag, const std::string& text, std::string_view example) {
    const std::vector<double> numbers = parse_numbers(flag, text);
    if (numbers.size() == 2) return {numbers[0], numbers[1]};
    throw InputError(fmt::format("{} takes {}, not {}", flag, example, in_quotes(text)));
}

void store_well(const std::string& text, LoadOptions& options) {
    options.well = parse_pair<Well>("--well", text, "a range and a depth, as in 1.5,1");
}

void store_thermostat(const std::string& text, LoadOptions& options) {
    options.thermostat =
        parse_pair<Thermostat>("--thermostat", text, "a temperature and a rate, as in 2,0.5");
}

void store_wall_temperature(const std::string& text, LoadOptions& options) {
    options.wall_temperature = parse_number<double>("--wall-temperature", text);
}

void store_shear_rate(const std::string& text, LoadOptions& options) {
    options.shear_rate = parse_number<double>("--shear-rate", text);
}

void store_seed(const std::string& text, LoadOptions& options) {
    options.seed = parse_number<std::uint32_t>("--seed", text);
}

void store_columns(const std::string& text, LoadOptions& options) {
    const formats::Words names = formats::split_at(text, ",");
    options.columns.assign(names.begin(), names.end());
}

void store_frame(const std::string& text, LoadOptions& options) {
    options.frame = parse_number<std::size_t>("--frame", text);
}

bool takes_numbers(std::string_view flag) {
    return flag == "--box" || flag == "--gravity" || flag == "--well" || flag == "--thermostat";
}

} // namespace

std::span<const SceneFlag> scene_flags() {
    static constexpr std::array<SceneFlag, 12> flags{{
        {"--box", "W,H[,D]", "A box from the origin, or its lower and upper corner", store_box},
        {"--periodic", "[AXES]", "The box wraps round: all (default), none, or such as xy",
         store_periodic},
        {"--gravity", "X,Y[,Z]", "Such as 0,-9.81", store_gravity},
        {"--restitution", "E", "The scene's, from 0 to 1", store_restitution},
        {"--radius", "R", "Of every ball", store_radius},
        {"--well", "RANGE,DEPTH", "A square well between all balls, such as 1.5,1", store_well},
        {"--thermostat", "KT,RATE", "Andersen's, with the rate of draws for each ball",
         store_thermostat},
        {"--wall-temperature", "KT", "Of the box's walls", store_wall_temperature},
        {"--shear-rate", "RATE", "Of a periodic box: the flow along x rises along y",
         store_shear_rate},
        {"--seed", "S", "Of the draws of thermal walls, the thermostat and sources", store_seed},
        {"--columns", "NAMES", "In order, such as mass,radius,x,y; skip passes over one",
         store_columns},
        {"--frame", "N", "Of a trajectory, counted from 0 (default: the last)", store_frame},
    }};
    return flags;
}

std::vector<std::string> with_values_joined(const std::vector<std::string>& words) {
    if (words.empty() || words.front() == "make") return words; // Its --periodic takes no value.
    std::vector<std::string> joined;
    for (auto word = words.begin(); word != words.end();) {
        const std::string& flag = *word++;
        joined.push_back(flag);
        if (flag == "--") {
            joined.insert(joined.end(), word, words.end());
            break;
        }
        if (flag == "--periodic" && (word == words.end() || !names_axes(*word))) {
            joined.emplace_back("all");
        } else if (takes_numbers(flag) && word != words.end()) {
            joined.push_back(*word++);
            while (word != words.end() && word->find(',') == std::string::npos &&
                   formats::read_number(*word)) {
                joined.back().append(",").append(*word++);
            }
        }
    }
    return joined;
}

} // namespace carom::cli
