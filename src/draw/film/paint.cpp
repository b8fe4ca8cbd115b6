#include "draw/film/image.hpp"

#include "draw/film/shading.hpp"

#include <algorithm>

namespace carom::draw {
namespace {

using namespace shading;

vec2 centre_of(int x, int y) { return vec2(x, y) + 0.5F; }

void blend(Rgba& pixel, vec4 color) {
    if (!(color.w > 0)) return;
    const vec3 result = mix(vec3(pixel.red, pixel.green, pixel.blue), vec3(color) * 255.F, color.w);
    const glm::vec<3, std::uint8_t> rounded(result + 0.5F);
    pixel = {rounded.x, rounded.y, rounded.z};
}

/// The pixels of an image that lie between two corners.
struct Area {
    Area(vec2 from, vec2 to, Size size)
        : first(clamp(glm::floor(from), vec2(0), vec2(size.width, size.height))),
          end(clamp(glm::ceil(to), vec2(0), vec2(size.width, size.height))) {}

    glm::ivec2 first;
    glm::ivec2 end;
};

void paint(const Flat& flat, Image& image) {
    const vec2 a = as_vector(flat.corners[0]);
    const vec2 b = as_vector(flat.corners[1]);
    const vec2 c = as_vector(flat.corners[2]);
    const vec2 d = as_vector(flat.corners[3]);
    const float reach = flat.outset + flat.softness / 2;
    const Area area(min(min(a, b), min(c, d)) - reach, max(max(a, b), max(c, d)) + reach,
                    image.size);
    const vec4 color = as_vector(flat.color);
    for (int y = area.first.y; y < area.end.y; ++y) {
        for (int x = area.first.x; x < area.end.x;) {
            const float gap =
                gap_to_flat(centre_of(x, y), a, b, c, d, flat.is_capsule) - flat.outset;
            const float opacity = color.w * coverage(gap, flat.softness);
            // Nothing changes until the edge, so the pixels up to it need no look of their own.
            const float run = clamp(abs(gap) - flat.softness / 2, 1.F, float(area.end.x - x));
            const int end = x + static_cast<int>(run);
            if (opacity >= 1) {
                std::fill_n(&image.at(x, y), end - x, flat.color);
            } else if (opacity > 0) {
                for (; x < end; ++x) blend(image.at(x, y), vec4(vec3(color), opacity));
            }
            x = end;
        }
    }
}

/// Blends the colours that `shade` gives, from a pixel and its offset, over a sphere's disc.
void paint_disc(const Sphere& sphere, Image& image, const auto& shade) {
    const vec2 centre = as_vector(sphere.centre);
    const float reach = sphere.radius + 0.5F;
    const Area area(centre - reach, centre + reach, image.size);
    for (int y = area.first.y; y < area.end.y; ++y) {
        for (int x = area.first.x; x < area.end.x; ++x) {
            const vec2 offset = centre_of(x, y) - centre;
            if (dot(offset, offset) < reach * reach) blend(image.at(x, y), shade(x, y, offset));
        }
    }
}

/// The mean of the premultiplied colours that `shade` gives for the samples of a pixel.
vec4 mean_of_samples(const SolidLayer& layer, int x, int y, const auto& shade) {
    const int fineness = layer.fineness();
    vec4 sum(0);
    for (int row = y * fineness; row < (y + 1) * fineness; ++row) {
        for (int column = x * fineness; column < (x + 1) * fineness; ++column) {
            sum += shade(layer.at(column, row));
        }
    }
    return sum.w > 0 ? vec4(vec3(sum) / sum.w, sum.w / float(fineness * fineness)) : sum;
}

void paint_solids(const SolidLayer& layer, Image& image) {
    const auto opaque = [](const SolidLayer::Sample& sample) {
        return sample.color.alpha > 0 ? vec4(vec3(as_vector(sample.color)), 1) : vec4(0);
    };
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            blend(image.at(x, y), mean_of_samples(layer, x, y, opaque));
        }
    }
}

void paint_shadow(const Sphere& shadow, const Lens& lens, const SolidLayer& layer, Image& image) {
    paint_disc(shadow, image, [&](int x, int y, vec2 offset) {
        return mean_of_samples(layer, x, y, [&](const SolidLayer::Sample& sample) {
            return vec4(vec3(0), shadow_on(as_vector(sample.color), sample.distance, offset,
                                           shadow.radius, shadow.distance, lens.nearness));
        });
    });
}

/// `layer` is null in a picture with no solids.
void paint(const Sphere& sphere, const Lens& lens, const SolidLayer* layer, Image& image) {
    const vec4 color = as_vector(sphere.color);
    const vec2 aside = as_vector(sphere.centre) - as_vector(lens.origin);
    paint_disc(sphere, image, [&](int x, int y, vec2 offset) {
        const vec4 ball = shade_sphere(offset, sphere.radius, color, as_vector(sphere.stripe_axis),
                                       as_vector(sphere.wave_axis), sphere.marking);
        if (layer == nullptr) return ball;
        const float away =
            sphere_distance(offset, aside, sphere.radius, sphere.distance, lens.nearness);
        return mean_of_samples(*layer, x, y, [&](const SolidLayer::Sample& sample) {
            return veiled(ball, away, as_vector(sample.color), sample.distance);
        });
    });
}

} // namespace

void paint(const Picture& picture, Image& image) {
    SolidLayer layer;
    paint(picture, image, layer);
}

void paint(const Picture& picture, Image& image, SolidLayer& layer) {
    std::fill(image.pixels.begin(), image.pixels.end(), color::backdrop);
    for (const Flat& flat : picture.behind) paint(flat, image);
    const bool has_solids = !picture.solids.empty();
    if (has_solids) {
        layer.update(picture, image.size);
        paint_solids(layer, image);
        for (const Sphere& one : picture.shadows) paint_shadow(one, picture.lens, layer, image);
        for (const Flat& flat : picture.on_solids) paint(flat, image);
    }
    for (const Sphere& sphere : picture.spheres) {
        paint(sphere, picture.lens, has_solids ? &layer : nullptr, image);
    }
    for (const Flat& flat : picture.in_front) paint(flat, image);
}

} // namespace carom::draw
