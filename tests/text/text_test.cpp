#include "text/text.hpp"

#include <gtest/gtest.h>

#include <array>

namespace carom::formats {
namespace {

TEST(PrintableText, KeepsEveryScript) { EXPECT_EQ(printable("bola ñ 球 🎱"), "bola ñ 球 🎱"); }

TEST(PrintableText, SpellsOutWhatSteersATerminal) {
    EXPECT_EQ(printable("\x1b[2J\r\n\x7f"), R"(\u001b[2J\u000d\u000a\u007f)");
    EXPECT_EQ(printable("\xc2\x9b"), R"(\u009b)");
    EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), R"(\u202e)");
}

TEST(PrintableText, SpellsOutBytesThatAreNotUtf8) {
    EXPECT_EQ(printable("\x9b"), R"(\x9b)");
    EXPECT_EQ(printable("\xc0\x9b"), R"(\xc0\x9b)");
    EXPECT_EQ(printable("\xe7\x90"), R"(\xe7\x90)");
}

TEST(ShortenedText, IsCutBetweenCharacters) { EXPECT_EQ(shortened("球球球", 2), "球球..."); }

TEST(NearestWord, IsSuggestedOnlyIfItResembles) {
    constexpr std::array<std::string_view, 3> known{"position", "radius", "mass"};
    EXPECT_EQ(nearest_word("raduis", known), "radius");
    EXPECT_EQ(nearest_word("MASS", known), "mass");
    EXPECT_EQ(nearest_word("pos", known), "position");
    EXPECT_EQ(nearest_word("temperature", known), "");
}

} // namespace
} // namespace carom::formats
