#include "draw/film/film.hpp"
#include "text/errors.hpp"

#include <png.h>

#include <ostream>

namespace carom::draw {

void write_png(std::ostream& out, const Image& image) {
    std::vector<std::uint8_t> samples;
    samples.reserve(3 * image.pixels.size());
    for (const Rgba pixel : image.pixels) {
        samples.push_back(pixel.red);
        samples.push_back(pixel.green);
        samples.push_back(pixel.blue);
    }
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.size.width;
    png.height = image.size.height;
    png.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<char> bytes(size);
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, samples.data(), 0, nullptr) == 0) {
        throw formats::OutputError(std::string("cannot make the PNG: ") + png.message);
    }
    out.write(bytes.data(), static_cast<std::streamsize>(size));
}

} // namespace carom::draw
