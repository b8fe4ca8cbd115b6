// Images as files. Films are written frame by frame, and keep none. Failures throw `OutputError`.
#pragma once

#include "draw/film/image.hpp"

#include <iosfwd>
#include <memory>
#include <span>

namespace carom::draw {

void write_png(std::ostream& out, const Image& image);

class Film {
public:
    Film() = default;
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;
    virtual ~Film() = default;

    virtual void add(const Image& frame) = 0;
    /// Until then, the stream holds no whole film.
    virtual void finish() = 0;
};

/// A GIF counts delays in hundredths of a second, and browsers slow down a delay of one.
constexpr double most_gif_fps = 50;

/// Each pixel becomes the nearest colour of `palette`, which has at most 255.
std::unique_ptr<Film> start_gif(std::ostream& out, Size size, double fps,
                                std::span<const Rgba> palette);

/// Starts ffmpeg. The width and the height must be even.
std::unique_ptr<Film> start_mp4(std::ostream& out, Size size, double fps);

} // namespace carom::draw
