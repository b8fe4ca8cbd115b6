#pragma once

#include "draw/facets.hpp"
#include "view/window/gl_program.hpp"

#include <map>

namespace carom::view {

/// What `draw::SolidLayer` is to the painter of files: two textures that hold the solids' colours
/// and depths. Each shape goes to the graphics card once.
class GlSolidLayer {
public:
    /// For a fragment shader: `solid_at` and `away_at` read a sample, counted from the top left.
    static const char* const reader;

    GlSolidLayer();

    /// Paints nothing if it already shows these solids.
    void update(const draw::Picture& picture, draw::Size screen);
    /// For the program in use, which has the `reader`.
    void offer_to(GLuint program) const;

private:
    struct Shape {
        explicit Shape(const draw::Facets& facets);

        GlArray triangles;
        GlArray creases;
    };

    void resize(draw::Size screen);
    void paint(const draw::Solid& solid, bool creases);

    GLuint program_;
    GLuint frame_ = 0;
    std::array<GLuint, 2> textures_{};
    std::map<std::shared_ptr<const draw::Facets>, Shape> shapes_;
    std::vector<draw::Solid> solids_;
    draw::Lens lens_;
    draw::Size screen_;
};

} // namespace carom::view
