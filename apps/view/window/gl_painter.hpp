#pragma once

#include "draw/camera.hpp"
#include "draw/film/image.hpp"

namespace carom::view {

/// Paints pictures with OpenGL: one instanced call for each of a picture's three layers, however
/// many shapes it has. It lives no longer than the context, which frees what it holds.
class GlPainter {
public:
    GlPainter();

    /// Clears the whole screen, and paints inside `viewport`.
    void paint(const draw::Picture& picture, const draw::Viewport& viewport, draw::Size screen);

private:
    struct Pipeline {
        unsigned program = 0;
        unsigned attributes = 0;
        unsigned buffer = 0;
    };

    template <class Shape>
    static void draw_all(const Pipeline& pipeline, const std::vector<Shape>& shapes,
                         draw::Size screen);

    Pipeline flats_;
    Pipeline spheres_;
};

} // namespace carom::view
