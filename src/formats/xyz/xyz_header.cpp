#include "formats/xyz/xyz_header.hpp"

#include "text/text.hpp"

#include <fmt/format.h>

namespace carom::formats {

XyzHeader::XyzHeader(const Frame& frame, XyzKeys copied, const Problems& problems)
    : keys_(xyz_keys(frame.heading)), line_(frame.line), problems_(&problems) {
    if (is_ours() || copied.empty()) return;
    box_code_ = copied["box"];
    keys_.try_emplace("carom");
    keys_.merge(copied);
}

bool XyzHeader::has_unknown_key() const {
    Words known{"lattice", "origin", "cell_origin", "pbc", "properties", "time", "description"};
    if (is_ours())
        known.insert(known.end(), {"carom", "box", "dimensions", "gravity", "restitution",
                                   "friction", "duration", "allow_overlap"});
    return std::any_of(keys_.begin(), keys_.end(), [&](const auto& entry) {
        return std::find(known.begin(), known.end(), entry.first) == known.end();
    });
}

template <class T>
std::vector<T> XyzHeader::list(std::string_view key, Counts counts, std::string_view noun,
                               const auto& read) const {
    const auto found = keys_.find(lower_case(key));
    if (found == keys_.end()) return {};
    const auto is_allowed = [&](std::size_t count) {
        return std::find(counts.begin(), counts.end(), count) != counts.end();
    };
    const auto values_of = [&](const Words& words) {
        std::vector<T> values;
        for (std::string_view word : words) {
            if (word.ends_with(',')) word.remove_suffix(1);
            if (word.empty()) continue;
            const std::optional<T> value = read(word);
            if (!value) return std::vector<T>{};
            values.push_back(*value);
        }
        return values;
    };
    Words words;
    split_words(found->second, words);
    // Commas set the values apart unless the blanks alone do, and they are decimal commas.
    for (const Words& parts : {words, split_at(found->second, ", \t")}) {
        if (std::vector<T> values = values_of(parts); is_allowed(values.size())) return values;
    }
    give_up(fmt::format("{} must be {}, not {}", key, counted(*std::prev(counts.end()), noun),
                        in_quotes(found->second)));
}

std::vector<double> XyzHeader::numbers(std::string_view key, Counts counts) const {
    const auto read = [](std::string_view word) {
        const std::optional<WrittenNumber> number = read_number(word);
        return number ? std::optional(number->value) : std::nullopt;
    };
    return list<double>(key, counts, "number", read);
}

std::vector<bool> XyzHeader::flags(std::string_view key, Counts counts) const {
    return list<bool>(key, counts, "flag", read_flag);
}

double XyzHeader::number(std::string_view key, double usual) const {
    const std::vector<double> values = numbers(key, {1});
    return values.empty() ? usual : values[0];
}

Vec3 XyzHeader::vector(std::string_view key) const {
    std::vector<double> values = numbers(key, {2, 3});
    values.resize(3);
    return {values[0], values[1], values[2]};
}

// Plain files have a comment here, which may say anything.
double XyzHeader::time() const {
    const auto found = keys_.find("time");
    if (found == keys_.end()) return 0;
    return read_number(found->second).value_or(WrittenNumber{}).value;
}

std::string XyzHeader::text(std::string_view key) const {
    const auto found = keys_.find(key);
    std::string decoded = found == keys_.end() ? "" : text_of_xyz_phrase(found->second);
    if (const auto cause = problem_of_text(decoded)) give_up(fmt::format("{} {}", key, *cause));
    return decoded;
}

} // namespace carom::formats
