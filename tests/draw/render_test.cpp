// `carom render`, with its files read back by ffmpeg.
#include "cli/program.hpp"
#include "helper_program.hpp"
#include "stages.hpp"

#include <gmock/gmock.h>

#include <cstring>

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Sets a variable of the environment for as long as it lives.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name) {
        if (const char* before = std::getenv(name)) before_ = before;
        setenv(name, value.c_str(), 1);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> before_;
};

class Render : public InFolder {
protected:
    static constexpr draw::Size size{160, 90};

    std::vector<draw::Image> frames_of(const std::string& name) {
        const std::string bytes =
            output_of({"ffmpeg", "-v", "error", "-i", "file:" + folder.path(name), "-fps_mode",
                       "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
        std::vector<draw::Image> frames;
        const std::size_t frame_bytes = sizeof(draw::Rgba) * size.width * size.height;
        for (std::size_t at = 0; at + frame_bytes <= bytes.size(); at += frame_bytes) {
            std::memcpy(frames.emplace_back(size).pixels.data(), &bytes[at], frame_bytes);
        }
        return frames;
    }

    double seconds_of(const std::string& name) {
        return std::stod(output_of({"ffprobe", "-v", "error", "-show_entries", "format=duration",
                                    "-of", "csv=p=0", folder.path(name)}));
    }

    draw::Image still(const std::string& arguments) {
        const Outcome outcome = carom("render --size 160x90 --out still.png " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return frames_of("still.png").at(0);
    }

    Variable no_x11{"DISPLAY", ""};
    Variable no_wayland{"WAYLAND_DISPLAY", ""};
};

TEST_F(Render, APngShowsTheStateAtTheTimeAsked) {
    // The red striker starts at x = 2, and stands at 5 from time 0.75.
    EXPECT_TRUE(is_red(still("cradle --until 0").at(22, 45)));
    const draw::Image later = still("cradle --until 1");
    EXPECT_FALSE(is_red(later.at(22, 45)));
    EXPECT_TRUE(is_red(later.at(51, 45)));
}

TEST_F(Render, AFilmHasAFrameForEachStepAndEndsAsTheStillDoes) {
    for (const std::string scene : {"turning-gravity", "gas-3d"}) {
        const draw::Image last = still(scene + " --until 1");
        const std::string command = "render " + scene + " --size 160x90 --until 1 --fps 30 --out ";
        for (const std::string name : {"film.gif", "film.mp4"}) {
            const Outcome outcome = carom(command + name);
            ASSERT_EQ(outcome.status, 0) << outcome.err;
            const std::vector<draw::Image> frames = frames_of(name);
            ASSERT_EQ(frames.size(), 31U) << name;
            EXPECT_NEAR(seconds_of(name), 31.0 / 30, 0.02) << name;
            EXPECT_LT(share_unlike(frames.back(), last, 60), 0.02) << scene << name;
            EXPECT_GT(share_unlike(frames.front(), last, 60), 0.04) << scene << name;
        }
    }
}

TEST_F(Render, AnMp4DeclaresTheColoursOfSrgbAndKeepsThem) {
    folder.write("red.json", R"({"balls": [{"position": [8, 4.5], "radius": 4, "color": "#e03020"}],
                                 "box": {"min": [0, 0], "max": [16, 9]}})");
    ASSERT_EQ(carom("render red.json --size 160x90 --until 0.1 --out film.mp4").status, 0);
    EXPECT_EQ(output_of({"ffprobe", "-v", "error", "-show_entries",
                         "stream=color_range,color_space,color_transfer,color_primaries", "-of",
                         "default=noprint_wrappers=1", folder.path("film.mp4")}),
              "color_range=tv\ncolor_space=bt709\ncolor_transfer=iec61966-2-1\n"
              "color_primaries=bt709\n");
    // The matrix of BT.601 would be off by 10 or more in this red.
    const draw::Rgba filmed = frames_of("film.mp4").at(0).at(80, 45);
    const draw::Rgba painted = still("red.json --until 0").at(80, 45);
    EXPECT_NEAR(filmed.red, painted.red, 6);
    EXPECT_NEAR(filmed.green, painted.green, 6);
}

TEST_F(Render, FromAndSpeedChooseThePartAndItsPace) {
    carom("render bolas --size 160x90 --from 1 --until 2 --fps 10 --speed 0.5 --out slow.gif");
    const std::vector<draw::Image> frames = frames_of("slow.gif");
    ASSERT_EQ(frames.size(), 21U);
    EXPECT_NEAR(seconds_of("slow.gif"), 2.1, 0.02);
    EXPECT_LT(share_unlike(frames[0], still("bolas --until 1"), 40), 0.005);
}

TEST_F(Render, ALongFilmNeedsNoMoreMemoryThanAShortOne) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "The sanitizer holds on to freed memory.";
#endif
    const std::string film = "render turning-gravity --size 320x180 --trails --out film.gif";
    const long brief = carom(film + " --until 2").peak_kilobytes;
    const Outcome lengthy = carom(film + " --until 40");
    EXPECT_THAT(lengthy.err, HasSubstr("1,001 frames"));
    EXPECT_LT(lengthy.peak_kilobytes, brief + 2000);
}

TEST_F(Render, AnOddFileNameReachesNeitherAShellNorFfmpeg) {
    const std::string name = "./-i;$(touch${IFS}x)%d:.mp4";
    ASSERT_EQ(carom("render cradle --size 160x90 --until 0.1 --out " + name).status, 0);
    EXPECT_THAT(folder.names(), ElementsAre(name.substr(2)));
    EXPECT_EQ(frames_of(name).size(), 7U);
}

TEST_F(Render, AMissingOrFailingFfmpegIsAMessageAndHarmsNoFile) {
    folder.write("film.mp4", "old");
    const TemporaryFolder programs;
    const Variable path("PATH", programs.path());
    EXPECT_TRUE(failed(carom("render cradle --out film.mp4"), 1, "an MP4 needs ffmpeg"));
    programs.write("ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n");
    std::filesystem::permissions(programs.path("ffmpeg"), std::filesystem::perms::owner_all);
    EXPECT_TRUE(failed(carom("render cradle --out film.mp4"), 1, "failed: Unknown encoder"));
    EXPECT_THAT(folder.names(), ElementsAre("film.mp4"));
    EXPECT_EQ(folder.read("film.mp4"), "old");
}

TEST_F(Render, AFullDiskLeavesTheOldFile) {
    for (const std::string name : {"a.png", "a.gif"}) {
        folder.write(name, "old");
        EXPECT_TRUE(failed(
            carom("render bolas --size 320x180 --until 1 --out " + name, {.file_size_limit = 4096}),
            1, "cannot write " + name));
        EXPECT_EQ(folder.read(name), "old");
    }
    EXPECT_EQ(folder.names().size(), 2U);
}

TEST_F(Render, AMistakeGetsStatusTwoAndItsCause) {
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {"", "--out is required"},
             {"--out a.jpg", "end the name with .png, .gif or .mp4"},
             {"--out a.png --size 640", "--size must be like 1280x720"},
             {"--out a.png --size 99999x10", "from 16 to 8192"},
             {"--out a.png --until -1", "--until -1 is before the scene's time"},
             {"--out a.png --color mass", "own, speed or sleep"},
             {"--out a.gif --from 3 --until 2", "--from 3 is after the end"},
             {"--out a.gif --fps 0", "--fps must be above 0"},
             {"--out a.gif --fps 60", "to 50 frames a second"},
             {"--out a.gif --until 1e9", "too many"},
             {"--out a.mp4 --size 161x90", "even width"},
         }) {
        EXPECT_TRUE(failed(carom("render cradle " + arguments), 2, cause)) << arguments;
    }
    EXPECT_TRUE(folder.names().empty());
}

using WithoutADisplay = Render;

TEST_F(WithoutADisplay, CaromAloneRunsTheFirstSceneAndSaysHowToFilmIt) {
    const Outcome outcome = carom("");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("25 in 2D"));
    EXPECT_THAT(outcome.err, HasSubstr("carom render turning-gravity --out film.gif"));
}

TEST_F(WithoutADisplay, ViewFailsAndSaysWhy) {
    EXPECT_TRUE(failed(carom("view cradle"), 1, "there is no display"));
}

} // namespace
} // namespace carom::test
