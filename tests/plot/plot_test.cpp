#include "cli/program.hpp"
#include "draw/helper_program.hpp"
#include "plot/scale.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace carom::test {
namespace {

using testing::ElementsAre;
using PlotFile = InFolder;

std::vector<std::string> labels_of(const std::vector<double>& values, bool logarithmic = false) {
    std::vector<std::string> labels;
    for (const plot::Tick& tick : plot::Scale(values, logarithmic, 0).ticks()) {
        if (!tick.label.empty()) labels.push_back(tick.label);
    }
    return labels;
}

TEST(Scale, HasRoundLabelsInAnyUnits) {
    EXPECT_THAT(labels_of({-0.25, 0.6}), ElementsAre("−0.2", "0.0", "0.2", "0.4", "0.6"));
    EXPECT_THAT(labels_of({0, 2e-9}), ElementsAre("0", "5e-10", "1e-09", "1.5e-09", "2e-09"));
    EXPECT_THAT(labels_of({0, 0.05, 30}, true), ElementsAre("10^−1^", "10^0^", "10^1^"));
}

TEST(Scale, CopesWithNoRange) {
    for (const std::vector<double>& values :
         std::vector<std::vector<double>>{{}, {0}, {1e40}, {NAN, 5e-324}}) {
        for (const bool logarithmic : {false, true})
            EXPECT_THAT(labels_of(values, logarithmic).size(),
                        testing::AllOf(testing::Ge(1), testing::Le(9)));
    }
}

// A ball that falls from rest gains kinetic energy as the square of time.
TEST_F(PlotFile, ShowsTheCurveThatWasMeasured) {
    const char* const fall =
        R"({"gravity": [0, -1], "balls": [{"position": [0, 0], "radius": 1}]})";
    ASSERT_EQ(carom("run - --energy k.png --energy k.pdf --msd m.svg", {.input = fall}).status, 0);
    EXPECT_THAT(folder.read("k.pdf"), testing::StartsWith("%PDF"));
    EXPECT_THAT(folder.read("m.svg"), testing::HasSubstr("</svg>"));

    constexpr std::size_t width = 1200;
    const std::string rgb = output_of({"ffmpeg", "-v", "error", "-i", folder.path("k.png"), "-f",
                                       "rawvideo", "-pix_fmt", "rgb24", "-"});
    ASSERT_EQ(rgb.size(), 3 * width * 900);
    std::map<std::size_t, double> lowest_blue; // In each column.
    for (std::size_t pixel = 0; pixel < rgb.size() / 3; ++pixel) {
        const auto channel = [&](int which) {
            return static_cast<unsigned char>(rgb[3 * pixel + which]);
        };
        const std::size_t row = pixel / width;
        if (channel(2) > channel(0) + 100) lowest_blue[pixel % width] = row;
    }
    ASSERT_GT(lowest_blue.size(), width * 3 / 4);
    const auto [left, start] = *lowest_blue.begin();
    const auto [right, end] = *lowest_blue.rbegin();
    EXPECT_NEAR((start - lowest_blue.at((left + right) / 2)) / (start - end), 0.25, 0.02);
}

} // namespace
} // namespace carom::test
