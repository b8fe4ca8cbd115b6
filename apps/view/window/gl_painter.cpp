#include "view/window/gl_painter.hpp"

#include "view/window/gl.hpp"

#include <cstddef>
#include <stdexcept>
#include <string>

namespace carom::view {
namespace {

using draw::Flat;
using draw::Sphere;

constexpr const char* shading =
#include "shading.glsl.inc"
    ;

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
flat out vec3 circle, stripe;
flat out vec4 color, wave;
void main() {
    circle = in_circle; color = in_color; stripe = in_stripe; wave = in_wave;
    place(circle.xy + (corner() * 2.0 - 1.0) * (circle.z + 0.5));
}
)";

constexpr const char* sphere_fragment = R"(
in vec2 pixel;
flat in vec3 circle, stripe;
flat in vec4 color, wave;
out vec4 result;
void main() { result = shade_sphere(pixel - circle.xy, circle.z, color, stripe, wave.xyz, wave.w); }
)";

void attach_shader(GLuint program, GLenum kind, const char* common, const char* own) {
    const std::array sources{"#version 330 core\n", common, own};
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, sources.size(), sources.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw std::runtime_error(std::string("OpenGL refused a shader: ") + log.data());
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint link_program(const char* vertex, const char* fragment) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_common, vertex);
    attach_shader(program, GL_FRAGMENT_SHADER, shading, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) throw std::runtime_error("OpenGL could not link the shaders");
    return program;
}

struct Attribute {
    GLint count = 0;
    GLenum type = GL_FLOAT;
    std::size_t offset = 0;
};

void describe_instances(GLuint& attributes, GLuint& buffer, GLsizei stride,
                        std::initializer_list<Attribute> layout) {
    glGenVertexArrays(1, &attributes);
    glBindVertexArray(attributes);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    GLuint location = 0;
    for (const Attribute& attribute : layout) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(attribute.offset);
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, attribute.count, attribute.type, GL_TRUE, stride, offset);
        glVertexAttribDivisor(location++, 1);
    }
}

} // namespace

GlPainter::GlPainter()
    : flats_{link_program(flat_vertex, flat_fragment)}, spheres_{link_program(sphere_vertex,
                                                                              sphere_fragment)} {
    describe_instances(flats_.attributes, flats_.buffer, sizeof(Flat),
                       {{4, GL_FLOAT, offsetof(Flat, corners)},
                        {4, GL_FLOAT, offsetof(Flat, corners) + 2 * sizeof(draw::Point)},
                        {3, GL_FLOAT, offsetof(Flat, outset)},
                        {4, GL_UNSIGNED_BYTE, offsetof(Flat, color)}});
    describe_instances(spheres_.attributes, spheres_.buffer, sizeof(Sphere),
                       {{3, GL_FLOAT, offsetof(Sphere, centre)},
                        {4, GL_UNSIGNED_BYTE, offsetof(Sphere, color)},
                        {3, GL_FLOAT, offsetof(Sphere, stripe_axis)},
                        {4, GL_FLOAT, offsetof(Sphere, wave_axis)}});
}

template <class Shape>
void GlPainter::draw_all(const Pipeline& pipeline, const std::vector<Shape>& shapes,
                         draw::Size screen) {
    glUseProgram(pipeline.program);
    glUniform2f(glGetUniformLocation(pipeline.program, "screen"), screen.width, screen.height);
    glBindVertexArray(pipeline.attributes);
    glBindBuffer(GL_ARRAY_BUFFER, pipeline.buffer);
    glBufferData(GL_ARRAY_BUFFER, shapes.size() * sizeof(Shape), shapes.data(), GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, shapes.size());
}

void GlPainter::paint(const draw::Picture& picture, const draw::Viewport& viewport,
                      draw::Size screen) {
    constexpr draw::Rgba backdrop = draw::color::backdrop;
    glViewport(0, 0, screen.width, screen.height);
    glClearColor(backdrop.red / 255.F, backdrop.green / 255.F, backdrop.blue / 255.F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_SCISSOR_TEST);
    glScissor(viewport.corner.x, screen.height - viewport.corner.y - viewport.size.y,
              viewport.size.x, viewport.size.y);
    draw_all(flats_, picture.behind, screen);
    draw_all(spheres_, picture.spheres, screen);
    draw_all(flats_, picture.in_front, screen);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace carom::view
