#include "view/window/gl_program.hpp"

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace carom::view {
namespace {

constexpr const char* shading =
#include "shading.glsl.inc"
    ;

void attach_shader(GLuint program, GLenum kind, std::initializer_list<const char*> own) {
    std::vector<const char*> sources{"#version 330 core\n#define FUNCTION\n", shading};
    for (const char* text : own) sources.push_back(text);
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

} // namespace

GLuint link_program(std::initializer_list<const char*> vertex,
                    std::initializer_list<const char*> fragment) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == 0) throw std::runtime_error("OpenGL could not link the shaders");
    return program;
}

GlArray::GlArray(GLsizei stride, Step step, std::initializer_list<Attribute> layout) {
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
        glVertexAttribDivisor(location++, step == Step::by_instance ? 1 : 0);
    }
}

GlArray::~GlArray() {
    glDeleteBuffers(1, &buffer);
    glDeleteVertexArrays(1, &attributes);
}

} // namespace carom::view
