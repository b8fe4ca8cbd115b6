// ffmpeg takes raw frames from a pipe, and writes into a nameless file that is then copied to the
// stream. It never sees a name that a user gave, and an interrupted film leaves nothing behind.
#include "draw/film/film.hpp"
#include "text/errors.hpp"
#include "text/text.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ostream>
#include <sstream>
#include <utility>

extern char** environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it.

namespace carom::draw {
namespace {

using formats::OutputError;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(std::string_view action, int error_number) {
    throw OutputError(
        fmt::format("cannot {}: {}", action, std::generic_category().message(error_number)));
}

File nameless_file() {
    File file(std::tmpfile());
    if (!file) fail("make a temporary file for ffmpeg", errno);
    return file;
}

void copy(std::FILE* from, std::ostream& to) {
    std::rewind(from);
    std::vector<char> block(std::size_t{1} << 16U);
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), from)) {
        to.write(block.data(), static_cast<std::streamsize>(count));
    }
    if (std::ferror(from) != 0) fail("read what ffmpeg wrote", errno);
}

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

/// `streams` become its standard input, output and error.
pid_t start_ffmpeg(std::vector<std::string> arguments, std::array<int, 3> streams) {
    std::vector<char*> argv(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams.at(i), i);
    pid_t process = 0;
    const int error = posix_spawnp(&process, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT) {
        throw OutputError("an MP4 needs ffmpeg, which is not on the PATH; install it (on Debian, "
                          "`apt-get install ffmpeg`), or write a .gif");
    }
    if (error != 0) fail("start ffmpeg", error);
    return process;
}

class Mp4 final : public Film {
public:
    Mp4(std::ostream& out, Size size, double fps) : out_(out) {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) fail("make a pipe to ffmpeg", errno);
        for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
        const File far_end(fdopen(ends[0], "rb"));
        frames_.reset(fdopen(ends[1], "wb"));
        if (!far_end || !frames_) fail("make a pipe to ffmpeg", errno);
        process_ = start_ffmpeg(ffmpeg_arguments(size, fps),
                                {ends[0], fileno(film_.get()), fileno(complaints_.get())});
    }

    ~Mp4() override {
        if (process_ == 0) return;
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }

    void add(const Image& frame) override {
        const std::size_t count = frame.pixels.size();
        if (std::fwrite(frame.pixels.data(), sizeof(Rgba), count, frames_.get()) == count) return;
        wait_for_ffmpeg();
        throw OutputError("ffmpeg stopped before the last frame");
    }

    void finish() override {
        wait_for_ffmpeg();
        copy(film_.get(), out_);
    }

private:
    void wait_for_ffmpeg() {
        frames_.reset();
        int status = 0;
        const bool ended = waitpid(std::exchange(process_, 0), &status, 0) > 0;
        if (ended && WIFEXITED(status) && WEXITSTATUS(status) == 0) return;
        std::stringstream said;
        copy(complaints_.get(), said);
        std::string cause;
        std::getline(said, cause);
        throw OutputError("ffmpeg failed" +
                          (cause.empty() ? "" : ": " + formats::shortened(cause, 300)));
    }

    std::ostream& out_;
    File film_ = nameless_file();
    File complaints_ = nameless_file();
    File frames_;
    pid_t process_ = 0;
};

} // namespace

std::unique_ptr<Film> start_mp4(std::ostream& out, Size size, double fps) {
    return std::make_unique<Mp4>(out, size, fps);
}

} // namespace carom::draw
