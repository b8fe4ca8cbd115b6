#include "plot/plot.hpp"

#include "plot/scale.hpp"
#include "text/errors.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numbers>
#include <ostream>

namespace carom::plot {
namespace {

// Lengths are in points.
constexpr double plot_width = 400;
constexpr double plot_height = 300;
constexpr double pixels_per_point = 3;
constexpr double text_size = 12;
constexpr double small_text_size = 10.5;
constexpr double gap = 6;

/// Black, and colours that stay apart for the colour-blind. The first two also do in grey.
constexpr std::array<std::array<double, 3>, 7> colors{{{0, 0, 0},
                                                       {0, 0.45, 0.7},
                                                       {0.9, 0.5, 0},
                                                       {0, 0.62, 0.45},
                                                       {0.8, 0.47, 0.65},
                                                       {0.34, 0.71, 0.91},
                                                       {0.6, 0.2, 0}}};

struct Point {
    double x = 0;
    double y = 0;
};

/// Draws text from the current point on, or only measures it. Returns its width.
double lay_text(cairo_t* cairo, std::string_view text, double size, bool draws) {
    bool italic = false;
    double rise = 0;
    double width = 0;
    while (!text.empty()) {
        const bool is_escaped = text.size() > 1 && text.front() == '\\';
        if (is_escaped) text.remove_prefix(1);
        const std::string run(text.substr(0, text.find_first_of("$^_\\", is_escaped ? 1 : 0)));
        cairo_select_font_face(cairo, "sans-serif",
                               italic ? CAIRO_FONT_SLANT_ITALIC : CAIRO_FONT_SLANT_NORMAL,
                               CAIRO_FONT_WEIGHT_NORMAL);
        cairo_set_font_size(cairo, rise == 0 ? size : 0.72 * size);
        cairo_text_extents_t extents{};
        cairo_text_extents(cairo, run.c_str(), &extents);
        width += extents.x_advance;
        if (draws) {
            cairo_rel_move_to(cairo, 0, -rise);
            cairo_show_text(cairo, run.c_str());
            cairo_rel_move_to(cairo, 0, rise);
        }
        if (run.size() == text.size()) break;
        const char sign = text[run.size()];
        if (sign == '\\' && run.size() + 1 < text.size()) {
            text.remove_prefix(run.size());
            continue;
        }
        if (sign == '$') italic = !italic;
        if (sign != '$') rise = rise != 0 ? 0 : sign == '^' ? 0.4 * size : -0.2 * size;
        text.remove_prefix(run.size() + 1);
    }
    return width;
}

Scale scale_of(const Plot& plot, bool is_y) {
    std::vector<double> values;
    if (is_y) values.push_back(0);
    bool has_dots = false;
    for (const Series& series : plot.series) {
        const std::vector<double>& own = is_y ? series.y : series.x;
        values.insert(values.end(), own.begin(), own.end());
        for (std::size_t i = 0; is_y && i < series.errors.size(); ++i)
            values.insert(values.end(), {own[i] - series.errors[i], own[i] + series.errors[i]});
        has_dots = has_dots || series.mark == Mark::dots;
    }
    return {values, (is_y ? plot.y : plot.x).logarithmic, is_y ? 0.08 : has_dots ? 0.04 : 0};
}

class Painter {
public:
    Painter(cairo_t* cairo, const Plot& plot)
        : cairo_(cairo), plot_(&plot), x_(scale_of(plot, false)), y_(scale_of(plot, true)) {
        double widest = 0;
        for (const Tick& tick : y_.ticks()) widest = std::max(widest, width_of(tick.label));
        left_ = 3 * gap + text_size + widest + gap;
    }

    void paint() {
        cairo_save(cairo_);
        cairo_rectangle(cairo_, left_, top, right - left_, bottom - top);
        cairo_clip(cairo_);
        for (const Series& series : plot_->series) paint_series(series);
        cairo_restore(cairo_);
        paint_axes();
        paint_legend();
    }

private:
    static constexpr double top = 28;
    static constexpr double right = plot_width - 20;
    static constexpr double bottom = plot_height - 44;

    [[nodiscard]] Point at_shares(double x, double y) const {
        return {std::lerp(left_, right, x), std::lerp(bottom, top, y)};
    }
    [[nodiscard]] Point at(double x, double y) const {
        // `std::lerp` would give an end of the axis.
        return std::isnan(x + y) ? Point{x + y, x + y} : at_shares(x_.share(x), y_.share(y));
    }
    [[nodiscard]] double width_of(std::string_view text) const {
        return lay_text(cairo_, text, small_text_size, false);
    }

    /// `align` is the share of the text that lies left of the point, which is at half its height.
    void text(std::string_view words, Point point, double align, double size = small_text_size) {
        cairo_set_source_rgb(cairo_, 0, 0, 0);
        cairo_move_to(cairo_, point.x - align * lay_text(cairo_, words, size, false),
                      point.y + 0.36 * size);
        lay_text(cairo_, words, size, true);
        cairo_new_path(cairo_);
    }

    void segment(Point from, Point by) {
        cairo_move_to(cairo_, from.x, from.y);
        cairo_rel_line_to(cairo_, by.x, by.y);
        cairo_stroke(cairo_);
    }

    void paint_marks(const Series& series, const std::vector<Point>& points) {
        const auto [red, green, blue] =
            colors.at(series.color == 0 ? 0 : 1 + (series.color - 1) % (colors.size() - 1));
        const std::array dashes{4.0, 2.5};
        cairo_set_source_rgb(cairo_, red, green, blue);
        cairo_set_line_width(cairo_, series.color == 0 ? 0.9 : 1.5);
        cairo_set_dash(cairo_, dashes.data(), series.mark == Mark::dashes ? 2 : 0, 0);
        for (const auto [x, y] : points) {
            if (series.mark == Mark::dots || !std::isfinite(x + y)) cairo_new_sub_path(cairo_);
            if (!std::isfinite(x + y)) continue;
            if (series.mark == Mark::dots) cairo_arc(cairo_, x, y, 2.3, 0, 2 * std::numbers::pi);
            if (series.mark != Mark::dots) cairo_line_to(cairo_, x, y);
        }
        (series.mark == Mark::dots ? cairo_fill : cairo_stroke)(cairo_);
        cairo_set_dash(cairo_, nullptr, 0, 0);
        cairo_set_line_width(cairo_, 0.8);
    }

    [[nodiscard]] std::vector<Point> points_of(const Series& series) const {
        std::vector<Point> points(series.x.size());
        for (std::size_t i = 0; i < points.size(); ++i) points[i] = at(series.x[i], series.y[i]);
        return points;
    }

    void paint_series(const Series& series) {
        paint_marks(series, points_of(series));
        for (std::size_t i = 0; i < series.errors.size(); ++i) {
            const Point low = at(series.x[i], series.y[i] - series.errors[i]);
            const Point high = at(series.x[i], series.y[i] + series.errors[i]);
            if (!std::isfinite(low.x + low.y + high.y)) continue;
            segment(low, {0, high.y - low.y});
            for (const Point end : {low, high}) segment({end.x - 2.5, end.y}, {5, 0});
        }
    }

    void paint_axes() {
        cairo_set_source_rgb(cairo_, 0, 0, 0);
        cairo_set_line_width(cairo_, 0.8);
        cairo_rectangle(cairo_, left_, top, right - left_, bottom - top);
        cairo_stroke(cairo_);
        double free_from = 0;
        for (const auto& [share, label] : x_.ticks()) {
            const double x = at_shares(share, 0).x;
            const double length = label.empty() ? 2.5 : 5;
            segment({x, bottom}, {0, -length});
            segment({x, top}, {0, length});
            const double half = width_of(label) / 2;
            if (label.empty() || x - half < free_from || x + half > plot_width) continue;
            text(label, {x, bottom + 2 * gap}, 0.5);
            free_from = x + half + gap;
        }
        for (const auto& [share, label] : y_.ticks()) {
            const double y = at_shares(0, share).y;
            const double length = label.empty() ? 2.5 : 5;
            segment({left_, y}, {length, 0});
            segment({right, y}, {-length, 0});
            text(label, {left_ - gap, y}, 1);
        }
        const Point middle = at_shares(0.5, 0.5);
        text(plot_->title, {middle.x, top / 2 + 1}, 0.5, text_size);
        text(plot_->x.label, {middle.x, bottom + 5 * gap}, 0.5, text_size);
        cairo_save(cairo_);
        cairo_rotate(cairo_, -std::numbers::pi / 2);
        text(plot_->y.label, {-middle.y, gap + text_size * 0.75}, 0.5, text_size);
        cairo_restore(cairo_);
    }

    /// Where a legend of this size hides the fewest points and error bars.
    [[nodiscard]] Point free_place(Point size) const {
        constexpr double margin = 2 * gap;
        Point best;
        std::size_t fewest = SIZE_MAX;
        for (const Point side : {Point{1, 0}, {0, 0}, {1, 1}, {0, 1}, {1, 0.5}, {0, 0.5}}) {
            const Point corner{std::lerp(left_ + 2 * gap, right - 2 * gap - size.x, side.x),
                               std::lerp(top + 2 * gap, bottom - 2 * gap - size.y, side.y)};
            std::size_t hidden = 0;
            for (const Series& series : plot_->series) {
                for (std::size_t i = 0; i < series.x.size(); ++i) {
                    const double error = i < series.errors.size() ? series.errors[i] : 0;
                    const auto [x, lowest] = at(series.x[i], series.y[i] - error);
                    const double highest = at(series.x[i], series.y[i] + error).y;
                    hidden += x > corner.x - margin && x < corner.x + size.x + margin &&
                              lowest > corner.y - margin && highest < corner.y + size.y + margin;
                }
            }
            if (hidden < fewest) best = corner;
            fewest = std::min(fewest, hidden);
        }
        return best;
    }

    void paint_legend() {
        constexpr double sample = 20;
        constexpr double row = 15;
        Point size;
        for (const Series& series : plot_->series) {
            if (series.name.empty()) continue;
            size = {std::max(size.x, sample + gap + width_of(series.name)), size.y + row};
        }
        if (size.y <= row) return;
        auto [x, y] = free_place(size);
        y += row / 2;
        for (const Series& series : plot_->series) {
            if (series.name.empty()) continue;
            paint_marks(series, series.mark == Mark::dots
                                    ? std::vector<Point>{{x + sample / 2, y}}
                                    : std::vector<Point>{{x, y}, {x + sample, y}});
            text(series.name, {x + sample + gap, y}, 0);
            y += row;
        }
    }

    cairo_t* cairo_;
    const Plot* plot_;
    Scale x_;
    Scale y_;
    double left_ = 0;
};

/// No exception may pass through Cairo, so it writes into memory.
cairo_status_t append(void* bytes, const unsigned char* data, unsigned length) noexcept {
    try {
        static_cast<std::string*>(bytes)->append(data, data + length);
        return CAIRO_STATUS_SUCCESS;
    } catch (const std::exception&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
}

cairo_surface_t* new_surface(Format format, double width, std::string& bytes) {
    if (format == Format::pdf)
        return cairo_pdf_surface_create_for_stream(append, &bytes, width, plot_height);
    if (format == Format::svg)
        return cairo_svg_surface_create_for_stream(append, &bytes, width, plot_height);
    cairo_surface_t* image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(width * pixels_per_point),
                                   static_cast<int>(plot_height * pixels_per_point));
    cairo_surface_set_device_scale(image, pixels_per_point, pixels_per_point);
    return image;
}

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

void check(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return;
    throw formats::OutputError(std::string("cannot draw the plot: ") +
                               cairo_status_to_string(status));
}

} // namespace

void require_plots() {}

void write_plots(std::ostream& out, Format format, const std::vector<Plot>& plots) {
    std::string bytes;
    const Owned<cairo_surface_t> surface(new_surface(format, plot_width * plots.size(), bytes),
                                         cairo_surface_destroy);
    const Owned<cairo_t> cairo(cairo_create(surface.get()), cairo_destroy);
    const Owned<cairo_font_options_t> plain(cairo_font_options_create(),
                                            cairo_font_options_destroy);
    cairo_font_options_set_antialias(plain.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(plain.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(plain.get(), CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo.get(), plain.get());
    cairo_set_line_join(cairo.get(), CAIRO_LINE_JOIN_ROUND);
    cairo_set_source_rgb(cairo.get(), 1, 1, 1);
    cairo_paint(cairo.get());
    for (const Plot& plot : plots) {
        Painter(cairo.get(), plot).paint();
        cairo_translate(cairo.get(), plot_width, 0);
    }
    check(cairo_status(cairo.get()));
    if (format == Format::png)
        check(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    out << bytes;
}

} // namespace carom::plot
