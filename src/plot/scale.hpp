#pragma once

#include <string>
#include <vector>

namespace carom::plot {

struct Tick {
    double share = 0;    ///< Of the way along the axis.
    std::string label{}; ///< None for a minor tick.
};

/// An axis of a plot, with round ticks.
class Scale {
public:
    /// It spans those of the values that it can show, and this share of their range more at an end
    /// that is not zero.
    Scale(const std::vector<double>& values, bool logarithmic, double margin);

    /// 0 at the start of the axis, and 1 at its end. Not finite for a value that it can't show.
    [[nodiscard]] double share(double value) const;
    [[nodiscard]] std::vector<Tick> ticks() const;

private:
    [[nodiscard]] std::vector<Tick> even_ticks() const;
    [[nodiscard]] std::vector<Tick> decade_ticks() const;

    bool logarithmic_;
    double low_ = 0; ///< This and the next are logarithms, if the axis is.
    double high_ = 1;
};

} // namespace carom::plot
