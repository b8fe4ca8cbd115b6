#include "draw/film/image.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>

namespace carom::draw {
namespace {

using glm::abs, glm::clamp, glm::max, glm::min, glm::mix, glm::smoothstep, std::sqrt;
using glm::vec2, glm::vec3, glm::vec4;

#include "draw/film/shading.glsl"

vec2 as_vector(Point point) { return {point[0], point[1]}; }
vec3 as_vector(std::array<float, 3> axis) { return {axis[0], axis[1], axis[2]}; }
vec4 as_vector(Rgba color) { return vec4(color.red, color.green, color.blue, color.alpha) / 255.F; }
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

void paint(const Sphere& sphere, Image& image) {
    const vec2 centre = as_vector(sphere.centre);
    const float reach = sphere.radius + 0.5F;
    const Area area(centre - reach, centre + reach, image.size);
    const vec4 color = as_vector(sphere.color);
    for (int y = area.first.y; y < area.end.y; ++y) {
        for (int x = area.first.x; x < area.end.x; ++x) {
            const vec2 offset = centre_of(x, y) - centre;
            if (dot(offset, offset) >= reach * reach) continue;
            blend(image.at(x, y),
                  shade_sphere(offset, sphere.radius, color, as_vector(sphere.stripe_axis),
                               as_vector(sphere.wave_axis), sphere.marking));
        }
    }
}

} // namespace

void paint(const Picture& picture, Image& image) {
    std::fill(image.pixels.begin(), image.pixels.end(), color::backdrop);
    for (const Flat& flat : picture.behind) paint(flat, image);
    for (const Sphere& sphere : picture.spheres) paint(sphere, image);
    for (const Flat& flat : picture.in_front) paint(flat, image);
}

} // namespace carom::draw
