#include "view/window/gl_painter.hpp"

namespace carom::view {
namespace {

using draw::Flat;
using draw::Sphere;

// Each instance is a rectangle round its shape, and the fragment shader finds the outline.
constexpr const char* vertex_common = R"(
uniform vec2 screen;
out vec2 pixel;
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
void place(vec2 at) {
    pixel = at;
    gl_Position = vec4((at / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)";

constexpr const char* flat_vertex = R"(
layout(location = 0) in vec4 in_ab;
layout(location = 1) in vec4 in_cd;
layout(location = 2) in vec3 in_edge; // Outset, softness, and whether it is a capsule.
layout(location = 3) in vec4 in_color;
flat out vec4 ab, cd, color;
flat out vec3 edge;
void main() {
    ab = in_ab; cd = in_cd; edge = in_edge; color = in_color;
    vec2 along = distance(ab.xy, ab.zw) > 1e-3 ? normalize(ab.zw - ab.xy) : vec2(1.0, 0.0);
    mat2 turn = mat2(along, vec2(-along.y, along.x));
    vec2 a = ab.xy * turn, b = ab.zw * turn, c = cd.xy * turn, d = cd.zw * turn;
    float reach = edge.x + edge.y / 2.0;
    place(turn * mix(min(min(a, b), min(c, d)) - reach, max(max(a, b), max(c, d)) + reach, corner()));
}
)";

constexpr const char* flat_fragment = R"(
in vec2 pixel;
flat in vec4 ab, cd, color;
flat in vec3 edge;
out vec4 result;
void main() {
    float gap = gap_to_flat(pixel, ab.xy, ab.zw, cd.xy, cd.zw, edge.z) - edge.x;
    result = vec4(color.rgb, color.a * coverage(gap, edge.y));
}
)";

constexpr const char* sphere_vertex = R"(
layout(location = 0) in vec3 in_circle;
layout(location = 1) in vec4 in_color;
layout(location = 2) in vec3 in_stripe;
layout(location = 3) in vec4 in_wave; // And the marking.
layout(location = 4) in float in_away;
flat out float away;
flat out vec3 circle, stripe;
flat out vec4 color, wave;
void main() {
    circle = in_circle; color = in_color; stripe = in_stripe; wave = in_wave; away = in_away;
    place(circle.xy + (corner() * 2.0 - 1.0) * (circle.z + 0.5));
}
)";

constexpr const char* sphere_inputs = R"(
in vec2 pixel;
flat in float away;
flat in vec3 circle, stripe;
flat in vec4 color, wave;
out vec4 result;
vec4 ball() { return shade_sphere(pixel - circle.xy, circle.z, color, stripe, wave.xyz, wave.w); }
)";

constexpr const char* sphere_fragment = "void main() { result = ball(); }";

constexpr const char* sphere_among_solids_fragment = R"(
void main() {
    vec4 paint = ball(), sum = vec4(0.0);
    float surface = sphere_distance(pixel - circle.xy, circle.xy - lens.xy, circle.z, away, lens.z);
    for (int i = 0; i < fineness * fineness; ++i) {
        sum += veiled(paint, surface, solid_at(sample_of(pixel, i)), away_at(sample_of(pixel, i)));
    }
    result = mean_of(sum);
}
)";

constexpr const char* shadow_fragment = R"(
void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < fineness * fineness; ++i) {
        ivec2 place = sample_of(pixel, i);
        sum.w += shadow_on(solid_at(place), away_at(place), pixel - circle.xy, circle.z, away, lens.z);
    }
    result = mean_of(sum);
}
)";

constexpr const char* layer_vertex = "void main() { place(corner() * screen); }";

constexpr const char* layer_fragment = R"(
in vec2 pixel;
out vec4 result;
void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < fineness * fineness; ++i) {
        vec4 solid = solid_at(sample_of(pixel, i));
        if (solid.w > 0.0) sum += vec4(solid.rgb, 1.0);
    }
    result = mean_of(sum);
}
)";

GLuint link_for_spheres(const char* fragment) {
    return link_program({vertex_common, sphere_vertex},
                        {GlSolidLayer::reader, sphere_inputs, fragment});
}

} // namespace

GlPainter::GlPainter()
    : flat_program_(link_program({vertex_common, flat_vertex}, {flat_fragment})),
      layer_program_(
          link_program({vertex_common, layer_vertex}, {GlSolidLayer::reader, layer_fragment})),
      shadow_program_(link_for_spheres(shadow_fragment)),
      sphere_program_(link_for_spheres(sphere_fragment)),
      sphere_among_solids_program_(link_for_spheres(sphere_among_solids_fragment)),
      flats_(sizeof(Flat), GlArray::Step::by_instance,
             {{4, GL_FLOAT, offsetof(Flat, corners)},
              {4, GL_FLOAT, offsetof(Flat, corners) + 2 * sizeof(draw::Point)},
              {3, GL_FLOAT, offsetof(Flat, outset)},
              {4, GL_UNSIGNED_BYTE, offsetof(Flat, color)}}),
      spheres_(sizeof(Sphere), GlArray::Step::by_instance,
               {{3, GL_FLOAT, offsetof(Sphere, centre)},
                {4, GL_UNSIGNED_BYTE, offsetof(Sphere, color)},
                {3, GL_FLOAT, offsetof(Sphere, stripe_axis)},
                {4, GL_FLOAT, offsetof(Sphere, wave_axis)},
                {1, GL_FLOAT, offsetof(Sphere, distance)}}) {}

void GlPainter::use(GLuint program, draw::Size screen) const {
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "screen"), screen.width, screen.height);
    solids_.offer_to(program);
}

template <class Shape>
void GlPainter::draw_all(GLuint program, const GlArray& array, const std::vector<Shape>& shapes,
                         draw::Size screen) const {
    use(program, screen);
    glBindVertexArray(array.attributes);
    glBindBuffer(GL_ARRAY_BUFFER, array.buffer);
    glBufferData(GL_ARRAY_BUFFER, shapes.size() * sizeof(Shape), shapes.data(), GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, shapes.size());
}

void GlPainter::paint(const draw::Picture& picture, const draw::Viewport& viewport,
                      draw::Size screen) {
    solids_.update(picture, screen);
    constexpr draw::Rgba backdrop = draw::color::backdrop;
    glViewport(0, 0, screen.width, screen.height);
    glClearColor(backdrop.red / 255.F, backdrop.green / 255.F, backdrop.blue / 255.F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_SCISSOR_TEST);
    glScissor(viewport.corner.x, screen.height - viewport.corner.y - viewport.size.y,
              viewport.size.x, viewport.size.y);
    draw_all(flat_program_, flats_, picture.behind, screen);
    if (!picture.solids.empty()) {
        use(layer_program_, screen);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        draw_all(shadow_program_, spheres_, picture.shadows, screen);
        draw_all(flat_program_, flats_, picture.on_solids, screen);
    }
    draw_all(picture.solids.empty() ? sphere_program_ : sphere_among_solids_program_, spheres_,
             picture.spheres, screen);
    draw_all(flat_program_, flats_, picture.in_front, screen);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace carom::view
