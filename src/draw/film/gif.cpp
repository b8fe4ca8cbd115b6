#include "draw/film/film.hpp"
#include "draw/film/palette.hpp"
#include "text/errors.hpp"

#include <cgif.h>

#include <ostream>
#include <utility>

namespace carom::draw {
namespace {

class Gif final : public Film {
public:
    Gif(std::ostream& out, Size size, double fps, std::span<const Rgba> palette)
        : out_(out), fps_(fps), index_({palette.begin(), palette.end()}) {
        for (const Rgba color : palette) {
            for (const auto channel : {color.red, color.green, color.blue}) {
                table_.push_back(channel);
            }
        }
        CGIF_Config config{};
        config.pGlobalPalette = table_.data();
        config.numGlobalPaletteEntries = palette.size();
        config.attrFlags = CGIF_ATTR_IS_ANIMATED;
        config.width = size.width;
        config.height = size.height;
        config.pWriteFn = &Gif::receive;
        config.pContext = this;
        encoder_ = cgif_newgif(&config);
        pass_on(encoder_ != nullptr);
    }

    ~Gif() override {
        if (encoder_ != nullptr) cgif_close(encoder_);
    }

    void add(const Image& frame) override {
        pixels_.resize(frame.pixels.size());
        std::transform(frame.pixels.begin(), frame.pixels.end(), pixels_.begin(),
                       [this](Rgba color) { return index_.nearest(color); });
        CGIF_FrameConfig config{};
        config.pImageData = pixels_.data();
        config.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        // Rounding each end, and not the delay, keeps the film in time at any rate.
        config.delay = std::min(hundredths_at(frames_ + 1) - hundredths_at(frames_), 0xffffL);
        ++frames_;
        pass_on(cgif_addframe(encoder_, &config) == CGIF_OK);
    }

    void finish() override { pass_on(cgif_close(std::exchange(encoder_, nullptr)) == CGIF_OK); }

private:
    /// Only collects, because the stream's exceptions must not pass through C.
    static int receive(void* film, const std::uint8_t* bytes, std::size_t count) noexcept {
        try {
            static_cast<Gif*>(film)->encoded_.append(bytes, bytes + count);
        } catch (const std::bad_alloc&) {
            return -1;
        }
        return 0;
    }

    void pass_on(bool encoded) {
        if (!encoded) throw formats::OutputError("cannot make the GIF: its encoder failed");
        out_ << std::exchange(encoded_, {});
    }

    [[nodiscard]] long hundredths_at(long frame) const {
        return std::lround(100 * static_cast<double>(frame) / fps_);
    }

    std::ostream& out_;
    double fps_;
    long frames_ = 0;
    PaletteIndex index_;
    std::vector<std::uint8_t> table_;
    std::vector<std::uint8_t> pixels_;
    std::string encoded_;
    CGIF* encoder_ = nullptr;
};

} // namespace

std::unique_ptr<Film> start_gif(std::ostream& out, Size size, double fps,
                                std::span<const Rgba> palette) {
    return std::make_unique<Gif>(out, size, fps, palette);
}

} // namespace carom::draw
