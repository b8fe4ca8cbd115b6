#include "formats/problems.hpp"

#include "formats/errors.hpp"
#include "formats/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace carom::formats {
namespace {

std::string located(std::string_view file_name, Line line, std::string_view cause) {
    return fmt::format("{}: line {}: {}", file_name, line, cause);
}

} // namespace

Problems::Problems(std::string_view file_name) : file_name_(printable(file_name)) {}

void Problems::add(Line line, std::string cause) {
    const auto later = std::find_if(listed_.begin(), listed_.end(),
                                    [&](const Problem& other) { return other.line > line; });
    listed_.insert(later, {line, std::move(cause)});
    if (listed_.size() > most_listed) {
        listed_.pop_back();
        more_ = true;
    }
}

void Problems::throw_if_any() const {
    if (empty()) return;
    std::vector<std::string> lines;
    lines.reserve(listed_.size() + 1);
    for (const auto& [line, cause] : listed_) lines.push_back(located(file_name_, line, cause));
    if (more_) lines.push_back(fmt::format("{}: there are more than these problems", file_name_));
    throw InputError(std::move(lines));
}

void Problems::give_up(Line line, std::string_view cause) const {
    throw InputError(located(file_name_, line, cause));
}

} // namespace carom::formats
