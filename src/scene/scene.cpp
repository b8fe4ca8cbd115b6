#include "scene/scene.hpp"

#include "text/text.hpp"

#include <utility>

namespace carom::formats {

void Labels::set(std::size_t ball, Label label) {
    if (label.color && ball >= colors_.size()) colors_.resize(ball + 1);
    if (!label.name.empty() && ball >= names_.size()) names_.resize(ball + 1);
    if (ball < colors_.size()) colors_[ball] = label.color;
    if (ball < names_.size()) names_[ball] = std::move(label.name);
}

Label Labels::get(std::size_t ball) const {
    Label label;
    if (ball < colors_.size()) label.color = colors_[ball];
    if (ball < names_.size()) label.name = names_[ball];
    return label;
}

std::string describe_ball(std::size_t ball, std::string_view name) {
    std::string text = "ball " + std::to_string(ball);
    if (!name.empty()) text += " (" + in_quotes(name) + ")";
    return text;
}

} // namespace carom::formats
