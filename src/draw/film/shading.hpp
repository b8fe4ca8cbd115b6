// shading.glsl, as C++.
#pragma once

#include "draw/picture.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cmath>

namespace carom::draw::shading {

using glm::abs, glm::clamp, glm::fract, glm::max, glm::min, glm::mix, glm::smoothstep, std::sqrt;
using glm::vec2, glm::vec3, glm::vec4;

#define FUNCTION inline
#include "draw/film/shading.glsl"
#undef FUNCTION

inline vec2 as_vector(Point point) { return {point[0], point[1]}; }
inline vec3 as_vector(Triple axis) { return {axis[0], axis[1], axis[2]}; }
inline vec4 as_vector(Rgba color) {
    return vec4(color.red, color.green, color.blue, color.alpha) / 255.F;
}

} // namespace carom::draw::shading
