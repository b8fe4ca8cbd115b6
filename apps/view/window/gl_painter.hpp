#pragma once

#include "draw/camera.hpp"
#include "draw/film/image.hpp"
#include "view/window/gl_solid_layer.hpp"

namespace carom::view {

/// Paints pictures with OpenGL: one instanced call for each of a picture's layers, however many
/// shapes it has. It lives no longer than the context, which frees what it holds.
class GlPainter {
public:
    GlPainter();

    /// Clears the whole screen, and paints inside `viewport`.
    void paint(const draw::Picture& picture, const draw::Viewport& viewport, draw::Size screen);

private:
    void use(GLuint program, draw::Size screen) const;
    template <class Shape>
    void draw_all(GLuint program, const GlArray& array, const std::vector<Shape>& shapes,
                  draw::Size screen) const;

    GLuint flat_program_;
    GLuint layer_program_;
    GLuint shadow_program_;
    GLuint sphere_program_;
    GLuint sphere_among_solids_program_;
    GlArray flats_;
    GlArray spheres_;
    GlSolidLayer solids_;
};

} // namespace carom::view
