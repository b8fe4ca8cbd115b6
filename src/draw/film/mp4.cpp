// ffmpeg takes raw frames from a pipe, and writes into a nameless file that is then copied to the
// stream. It never sees a name that a user gave, and an interrupted film leaves nothing behind.
#include "draw/film/film.hpp"
#include "text/helper_program.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

namespace carom::draw {
namespace {

/// The colours are declared on the frames, since from version 7.1 on that beats the encoder's
/// flags.
std::vector<std::string> ffmpeg_arguments(Size size, double fps) {
    const std::string command = fmt::format(
        "ffmpeg -loglevel error -f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} "
        "-i pipe:0 -vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
        "-c:v libx264 -preset fast -crf 18 "
        "-movflags +faststart -f mp4 -y /dev/stdout",
        size.width, size.height, fps);
    const formats::Words words = formats::split_at(command, " ");
    return {words.begin(), words.end()};
}

class Mp4 final : public Film {
public:
    Mp4(std::ostream& out, Size size, double fps)
        : out_(out),
          ffmpeg_("ffmpeg", ffmpeg_arguments(size, fps),
                  "an MP4 needs ffmpeg, which is not on the PATH; install it (on Debian, "
                  "`apt-get install ffmpeg`), or write a .gif") {}

    void add(const Image& frame) override {
        ffmpeg_.sputn(reinterpret_cast<const char*>(frame.pixels.data()),
                      static_cast<std::streamsize>(frame.pixels.size() * sizeof(Rgba)));
    }

    void finish() override {
        ffmpeg_.finish();
        ffmpeg_.copy_output(out_);
    }

private:
    std::ostream& out_;
    formats::HelperProgram ffmpeg_;
};

} // namespace

std::unique_ptr<Film> start_mp4(std::ostream& out, Size size, double fps) {
    return std::make_unique<Mp4>(out, size, fps);
}

} // namespace carom::draw
