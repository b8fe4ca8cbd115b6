#include "plot/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace carom::plot {
namespace {

constexpr double most_labels = 8;
/// A range that is a smaller share of its values than this needs too many digits.
constexpr double least_range = 1e-6;
constexpr double round_off = 1e-9;

std::string with_minus_sign(std::string number) {
    return number.starts_with('-') ? number.replace(0, 1, "−") : number;
}

} // namespace

Scale::Scale(const std::vector<double>& values, bool logarithmic, double margin)
    : logarithmic_(logarithmic) {
    bool is_first = true;
    for (const double value : values) {
        const double place = logarithmic ? std::log10(value) : value;
        if (!std::isfinite(place)) continue;
        low_ = is_first ? place : std::min(low_, place);
        high_ = is_first ? place : std::max(high_, place);
        is_first = false;
    }
    const double least = logarithmic ? 1 : least_range * std::max(std::abs(low_), std::abs(high_));
    if (high_ - low_ < least) high_ = low_ + least;
    if (!std::isnormal((high_ - low_) * least_range)) high_ = low_ + 1;
    const double extra = margin * (high_ - low_);
    if (logarithmic || low_ != 0) low_ -= extra;
    if (logarithmic || high_ != 0) high_ += extra;
}

double Scale::share(double value) const {
    return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
}

std::vector<Tick> Scale::ticks() const { return logarithmic_ ? decade_ticks() : even_ticks(); }

std::vector<Tick> Scale::even_ticks() const {
    const double least_step = (high_ - low_) / most_labels;
    const double decade = std::pow(10, std::floor(std::log10(least_step)));
    const double leading = least_step / decade;
    const int multiple = leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10;
    const int parts = multiple == 2 ? 4 : 5;
    const double step = multiple * decade / parts;
    const int decimals =
        std::max(-static_cast<int>(std::floor(std::log10(step * parts) + round_off)), 0);
    constexpr int most_decimals = 4;
    const bool is_plain = decimals <= most_decimals && std::max(-low_, high_) < 1e6;
    std::vector<Tick> ticks;
    for (auto count = static_cast<long long>(std::ceil(low_ / step - round_off));
         count <= high_ / step + round_off; ++count) {
        const double value = count * step;
        const std::string label =
            is_plain ? fmt::format("{:.{}f}", value, decimals) : fmt::format("{:.9g}", value);
        ticks.push_back({share(value), count % parts == 0 ? with_minus_sign(label) : ""});
    }
    return ticks;
}

std::vector<Tick> Scale::decade_ticks() const {
    const auto stride = static_cast<int>(std::ceil((high_ - low_) / most_labels));
    std::vector<Tick> ticks;
    for (auto power = static_cast<int>(std::floor(low_)); power <= high_; ++power) {
        for (int digit = 1; digit <= (stride == 1 ? 9 : 1); ++digit) {
            const double place = (power + std::log10(digit) - low_) / (high_ - low_);
            if (place < 0 || place > 1) continue;
            const std::string label = "10^" + with_minus_sign(std::to_string(power)) + "^";
            ticks.push_back({place, digit == 1 && power % stride == 0 ? label : ""});
        }
    }
    return ticks;
}

} // namespace carom::plot
