// What the window's painters share.
#pragma once

#include "view/window/gl.hpp"

#include <cstddef>
#include <initializer_list>

namespace carom::view {

/// Each shader is the given texts, after those of shading.glsl. Throws if OpenGL refuses one.
GLuint link_program(std::initializer_list<const char*> vertex,
                    std::initializer_list<const char*> fragment);

struct Attribute {
    GLint count = 0;
    GLenum type = GL_FLOAT;
    std::size_t offset = 0;
};

/// A buffer, and how a vertex shader reads it.
struct GlArray {
    enum class Step : bool { by_vertex, by_instance };

    /// Leaves it bound.
    GlArray(GLsizei stride, Step step, std::initializer_list<Attribute> layout);
    GlArray(const GlArray&) = delete;
    GlArray& operator=(const GlArray&) = delete;
    ~GlArray();

    GLuint attributes = 0;
    GLuint buffer = 0;
};

} // namespace carom::view
