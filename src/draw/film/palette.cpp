#include "draw/film/palette.hpp"

#include "draw/force_chains.hpp"

#include <unordered_map>

namespace carom::draw {
namespace {

/// Scaled by how keenly the eye sees each channel.
constexpr Vec3 keenness{0.55, 0.75, 0.4};

Vec3 as_point(Rgba color) {
    return detail::scale(Vec3{color.red, color.green, color.blue}, keenness);
}

Rgba as_color(Vec3 point) {
    const auto channel = [&](int axis) {
        return static_cast<std::uint8_t>(std::lround(point[axis] / keenness[axis]));
    };
    return {channel(0), channel(1), channel(2)};
}

struct Sample {
    Vec3 point{};
    double weight = 0;
};

struct Cluster {
    explicit Cluster(std::vector<Sample> members) : samples(std::move(members)) {
        double weight = 0;
        for (const Sample& sample : samples) {
            weight += sample.weight;
            mean += sample.point * sample.weight;
        }
        mean = mean / weight;
        Vec3 spread;
        for (const Sample& sample : samples) {
            spread += detail::scale(sample.point - mean, sample.point - mean) * sample.weight;
        }
        for (const int axis : {1, 2}) {
            if (spread[axis] > spread[widest_axis]) widest_axis = axis;
        }
        error = samples.size() > 1 ? spread.x + spread.y + spread.z : 0;
    }

    std::vector<Sample> samples;
    Vec3 mean{};
    int widest_axis = 0;
    double error = 0;
};

/// The colour of one of `count` samples of the balls that are there and that are to come.
Rgba sampled_color(const State& state, std::size_t sample, std::size_t count) {
    if (state.balls.empty() && state.sources.empty()) return default_color(sample);
    if (state.sources.empty() || (sample % 2 == 0 && !state.balls.empty()))
        return state.balls[sample * state.balls.size() / count].color;
    return state.sources[sample * state.sources.size() / count].ball.color;
}

/// What the first frame may not show: hidden balls, those to come, later speeds and forces.
Image swatches(const State& state, const Look& look) {
    const Coloring coloring = look.coloring;
    constexpr int count = 32;
    constexpr int cell = 24;
    Picture picture;
    for (int i = 0; i < count; ++i) {
        Rgba paint = sampled_color(state, i, count);
        if (coloring == Coloring::speed) paint = speed_color(i / (count - 1.0));
        if (coloring == Coloring::sleep) paint = i % 2 == 0 ? color::awake : color::asleep;
        const float left = static_cast<float>(i) * cell;
        if (look.force_chains) {
            paint = under_force_chains(paint);
            const Point at{left + cell / 2.F, cell / 2.F};
            picture.in_front.push_back({.corners = {at, at, at, at},
                                        .outset = cell / 4.F,
                                        .is_capsule = 1,
                                        .color = force_color(i / (count - 1.0))});
        }
        picture.spheres.push_back({{left + cell / 2.F, cell / 2.F}, cell / 2.F - 1, paint});
        for (int step = 0; step < cell; ++step) { // As in a trail.
            const Point at{left + static_cast<float>(step), 1.5F * cell};
            picture.in_front.push_back({.corners = {at, at, at, at},
                                        .outset = 1,
                                        .is_capsule = 1,
                                        .color = faded(paint, 0.4 * step / cell)});
        }
    }
    Image image({count * cell, 2 * cell});
    paint(picture, image);
    return image;
}

std::vector<Sample> samples_of(std::initializer_list<const Image*> images) {
    std::unordered_map<std::uint32_t, double> counts;
    for (const Image* image : images) {
        for (const Rgba pixel : image->pixels) {
            ++counts[pixel.red * 0x10000U + pixel.green * 0x100U + pixel.blue];
        }
    }
    std::vector<std::pair<std::uint32_t, double>> sorted(counts.begin(), counts.end());
    std::sort(sorted.begin(), sorted.end());
    std::vector<Sample> samples;
    samples.reserve(sorted.size());
    for (const auto& [hex, count] : sorted) samples.push_back({as_point(rgb(hex)), count});
    return samples;
}

} // namespace

std::vector<Rgba> choose_palette(const Image& first_frame, const State& state, const Look& look,
                                 std::size_t count) {
    const Image later = swatches(state, look);
    std::vector<Cluster> clusters{Cluster(samples_of({&first_frame, &later}))};
    const std::vector<Rgba> always{color::backdrop, color::floor, color::grid, color::accent,
                                   color::ink};
    while (clusters.size() + always.size() < count) {
        Cluster& worst =
            *std::max_element(clusters.begin(), clusters.end(),
                              [](const Cluster& a, const Cluster& b) { return a.error < b.error; });
        if (worst.error == 0) break;
        std::array<std::vector<Sample>, 2> halves;
        for (const Sample& sample : worst.samples) {
            const bool above = sample.point[worst.widest_axis] > worst.mean[worst.widest_axis];
            halves[above ? 1 : 0].push_back(sample);
        }
        worst = Cluster(std::move(halves[0]));
        clusters.emplace_back(std::move(halves[1]));
    }
    std::vector<Rgba> palette = always;
    for (const Cluster& cluster : clusters) palette.push_back(as_color(cluster.mean));
    return palette;
}

PaletteIndex::PaletteIndex(std::vector<Rgba> palette)
    : palette_(std::move(palette)), known_(std::size_t{1} << 21U, unknown) {}

std::uint8_t PaletteIndex::nearest(Rgba color) {
    std::uint8_t& index = known_[(color.red / 2 * 128 + color.green / 2) * 128 + color.blue / 2];
    if (index != unknown) return index;
    const Vec3 point = as_point(color);
    const auto nearer = [&](Rgba a, Rgba b) {
        return squared(as_point(a) - point) < squared(as_point(b) - point);
    };
    index = std::min_element(palette_.begin(), palette_.end(), nearer) - palette_.begin();
    return index;
}

} // namespace carom::draw
