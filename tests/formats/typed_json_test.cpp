#include "support/file_text.hpp"

#include <map>

namespace carom::formats {
namespace {

File typed(std::string text, LoadOptions options = {}) {
    return {"s.json", std::move(text), std::move(options)};
}

TEST(TypedJson, MayHaveCommentsTrailingCommasAndAByteOrderMark) {
    const File clean =
        typed(R"({"balls": [{"position": [1, 2], "radius": 3, "name": "/*é\",]//"}]})");
    for (const std::string& text : {
             "\xef\xbb\xbf" + clean.text,
             "\xef\xbb\xbf\xef\xbb\xbf" + clean.text,
             utf_16(uR"({"balls": [{"position": [1, 2], "radius": 3, "name": "/*é\",]//"}]})"),
             std::string(R"(// A "title"
                {"$schema": "scene.schema.json", /* one ** two **/ "balls": [
                  {"position": [1, 2,], "radius": 3/**/, "name": "/*é\",]//", // last
                  },
                ],} // end)"),
         }) {
        EXPECT_EQ(typed(text).json(), clean.json()) << text;
        EXPECT_EQ((File{"standard input", text}.json()), clean.json()) << text;
    }
}

TEST(TypedJson, MayHaveCommentsOfAnyLengthAndLineEnding) {
    const std::string text =
        "{// a\r\"time\": 2, /*" + std::string(2'000'000, 'a') + "*/ \"balls\": []}";
    EXPECT_EQ(typed(text).scene<2>().world.time, 2);
}

TEST(TypedJson, HasNumbersThatAreTheNearestDoubles) {
    const auto read = [](const std::string& number) {
        return typed(R"({"balls": [], "gravity": [0, )" + number + "]}").scene<2>().world.gravity.y;
    };
    // The first is halfway between 1 and the next double.
    EXPECT_EQ(read("1.00000000000000011102230246251565404236316680908203125"), 1);
    EXPECT_EQ(read("1.00000000000000011102230246251565404236316680908203126"), 1 + 0x1p-52);
    EXPECT_EQ(read("-9007199254740993"), -0x1p53);
    EXPECT_EQ(read("1e-999"), 0);
    EXPECT_FALSE(std::signbit(read("-0")));
    EXPECT_TRUE(std::signbit(read("-0.0")));
}

TEST(TypedJson, IsStillRefusedWhereAValueIsMissingOrDoubled) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {R"({"balls": [,]})", "broken JSON"},
             {R"({"balls": [],,})", "broken JSON"},
             {R"({"balls": [], "time": 1/**/2})", "broken JSON"},
             {"{\r/* a\r\nb */\n\"time\": \"x\",\n\n\"balls\": []}",
              "line 4: time must be a number"},
             {"{\"balls\": []}\n/* a\n", "line 2: a comment opens here, and never ends"},
             {R"({"balls": [], /* again */ "balls": [],})", R"(duplicate key "balls")"},
             {"{\"balls\": [] / 2}", "line 1: broken JSON: a comment starts with //"},
             {"{\"description\": \"a,\n\"balls\": []}",
              "line 1: broken JSON after the key \"description\": a string lacks its closing"},
             {"{\"balls\": [],\n'time': 1}", "line 2: broken JSON: unexpected ''time''"},
             {"{\"balls\": [],\n\"time\": 1.8e308}", "line 2: time is not finite"},
             {"{\"description\": \"\xe9\", \"balls\": []}", "is not UTF-8; save the file as UTF-8"},
             {"// nothing", "the file is empty"},
         }) {
        EXPECT_THAT(typed(text).refusal(), HasSubstr(cause)) << text;
    }
}

TEST(WrittenJson, CannotSteerATerminal) {
    const std::string name = R"("é\u001B\u007f\u009b\u202e")";
    EXPECT_THAT(typed(R"({"balls": [], "description": )" + name + "}").json(), HasSubstr(name));
}

TEST(Overrides, BeatTheFileBeforeItIsJudged) {
    const std::string text = R"({"box": {"min": [0, 0], "max": [1, 1], "friction": 0.5},
        "restitution": 0.1, "balls": [{"position": [3, 3], "radius": 9}]})";
    const Scene<2> scene = typed(text, {.box = {-1, -2, 5, 6},
                                        .periodic = "y",
                                        .gravity = {0, -2},
                                        .restitution = 0.5,
                                        .radius = 1})
                               .scene<2>();
    const Box2 box = scene.world.box.value_or(Box2{});
    EXPECT_EQ(box.min, Vec2(-1, -2));
    EXPECT_EQ(box.max, Vec2(5, 6));
    EXPECT_THAT(box.periodic, ElementsAre(false, true));
    EXPECT_EQ(box.friction, 0.5);
    EXPECT_EQ(scene.world.gravity, Vec2(0, -2));
    EXPECT_EQ(scene.world.restitution, 0.5);
    EXPECT_EQ(scene.balls[0].radius, 1);
}

TEST(Overrides, ThatDoNotSuitTheSceneAreNamed) {
    const std::string text = R"({"cloth": {}, "balls": [{"position": [3, 3], "radius": 1}]})";
    EXPECT_THAT(typed(text, {.box = {9, 9, 9}}).refusal(), HasSubstr("2D, so --box takes 2"));
    EXPECT_THAT(typed(text, {.box = {9, 0}}).refusal(), HasSubstr("with these flags, box.max"));
    EXPECT_THAT(typed(text, {.periodic = "all"}).refusal(), HasSubstr("--periodic needs a box"));
    EXPECT_THAT(typed(text, {.gravity = {0, 0, 1}}).refusal(), HasSubstr("--gravity takes 2"));
    EXPECT_THAT(typed(text, {.gravity = {0, 1}}).refusal(), HasSubstr("with cloth"));
    EXPECT_THAT(typed(text, {.columns = {"x"}}).refusal(), HasSubstr("--columns is for tables"));
}

TEST(Overlaps, OfThingsThatNeverMeetAreNoProblem) {
    EXPECT_THAT(typed(R"({"obstacles": [
        {"type": "peg", "position": [0, 0], "radius": 1, "sensor": true},
        {"type": "peg", "position": [0, 0], "radius": 1, "mask": 4},
        {"type": "pocket", "position": [1, 0], "radius": 0.5}], "balls": [
        {"position": [0, 0], "radius": 1},
        {"position": [0, 0], "radius": 1, "group": 2, "mask": 2},
        {"position": [0, 0], "radius": 1, "pocketed": true}]})")
                    .refusal(),
                IsEmpty());
}

} // namespace
} // namespace carom::formats
