// The few colours of a GIF. One palette serves all frames, so that what stands still costs nothing.
#pragma once

#include "draw/compose.hpp"
#include "draw/film/image.hpp"

#include <vector>

namespace carom::draw {

/// At most `count` colours that serve the first frame, and the colours that balls can take later.
std::vector<Rgba> choose_palette(const Image& first_frame, const State& state, const Look& look,
                                 std::size_t count);

/// Finds the nearest colour of a palette, and remembers the answers.
class PaletteIndex {
public:
    explicit PaletteIndex(std::vector<Rgba> palette);

    std::uint8_t nearest(Rgba color);

private:
    static constexpr std::uint8_t unknown = 255;

    std::vector<Rgba> palette_;
    std::vector<std::uint8_t> known_; ///< For each colour, at seven bits a channel.
};

} // namespace carom::draw
