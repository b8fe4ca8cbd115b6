#pragma once

#include "draw/picture.hpp"

#include <vector>

namespace carom::draw {

/// A picture's solids, painted finely and with their distances. The spheres are painted against it.
class SolidLayer {
public:
    struct Sample {
        Rgba color{0, 0, 0, 0}; ///< With no alpha where there is no solid.
        float distance = 1e30F;
    };

    /// Does nothing if it already shows these solids.
    void update(const Picture& picture, Size size);

    /// Along each side of a pixel.
    [[nodiscard]] int fineness() const { return fineness_; }
    [[nodiscard]] const Sample& at(int x, int y) const { return samples_[index_of(x, y)]; }

private:
    [[nodiscard]] std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(y) * size_.width + x;
    }
    void paint_triangles(const Solid& solid);
    void paint_creases(const Solid& solid);

    std::vector<Solid> solids_;
    Lens lens_;
    Size size_; ///< In samples.
    int fineness_ = 1;
    std::vector<Sample> samples_;
};

} // namespace carom::draw
