#include "text/problems.hpp"

#include "text/errors.hpp"
#include "text/limits.hpp"
#include "text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace carom::formats {
namespace {

std::string located(std::string_view file_name, Line line, std::string_view cause) {
    if (line == no_line) return fmt::format("{}: {}", file_name, cause);
    return fmt::format("{}: line {}: {}", file_name, line, cause);
}

} // namespace

Problems::Problems(std::string_view file_name, Warnings* warnings)
    : file_name_(printable(file_name)), warnings_(warnings) {}

void Problems::warn(Line line, std::string_view what) {
    if (warnings_ == nullptr) return;
    std::string warning = located(file_name_, line, what);
    if (std::find(warnings_->begin(), warnings_->end(), warning) != warnings_->end()) return;
    warnings_->push_back(std::move(warning));
}

void Problems::add(Line line, std::string cause) {
    const auto later = std::find_if(listed_.begin(), listed_.end(),
                                    [&](const Problem& other) { return other.line > line; });
    listed_.insert(later, {line, std::move(cause)});
    if (listed_.size() > most_listed) {
        listed_.pop_back();
        more_ = true;
    }
}

void Problems::throw_if_any(std::string_view advice) const {
    if (empty()) return;
    std::vector<std::string> lines;
    lines.reserve(listed_.size() + 1);
    for (const auto& [line, cause] : listed_) lines.push_back(located(file_name_, line, cause));
    if (more_) lines.push_back(fmt::format("{}: there are more than these problems", file_name_));
    throw InputError(std::move(lines), std::string(advice));
}

void Problems::give_up(Line line, std::string_view cause) const {
    throw InputError(located(file_name_, line, cause));
}

void Problems::check_size(std::uint64_t file_bytes) const {
    if (file_bytes <= limit::file_bytes) return;
    give_up(no_line,
            fmt::format("the file is larger than {} bytes", with_commas(limit::file_bytes)));
}

void Problems::check_count(std::size_t balls, Line line) const {
    if (balls <= limit::balls) return;
    give_up(line, fmt::format("a scene can have at most {} balls", with_commas(limit::balls)));
}

} // namespace carom::formats
