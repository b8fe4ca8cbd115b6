// Seeded random scenes, through each format and back.
#include "support/file_text.hpp"

#include <cmath>
#include <locale>
#include <random>

namespace carom::formats {
namespace {

constexpr int seeds = 100;

class Dice {
public:
    explicit Dice(int seed) : bits_(seed) {}

    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(bits_() % count); }
    bool sometimes() { return below(4) == 0; }
    /// From 0 to 1, with all its digits or with three, which could pass for thousands.
    double share() {
        const double value = std::ldexp(static_cast<double>(bits_() >> 11U), -53);
        return sometimes() ? std::floor(value * 1000) / 1000 : value;
    }
    double any_number() { return (share() - 0.5) * std::pow(10.0, below(40) - 20.0); }

    std::string text() {
        const std::vector<std::string> pieces{"a",       "X",
                                              "Ar",      "7",
                                              "0",       " ",
                                              "\t",      "\n",
                                              "\r",      "\"",
                                              "'",       "\\",
                                              ",",       ";",
                                              "=",       "-",
                                              "+",       "@",
                                              "%",       "%41",
                                              "#",       "[",
                                              "}",       "//",
                                              "_JSON ",  "é",
                                              "球",      "שלום",
                                              "😀",       "\u00a0",
                                              "\u2028",  "\ufeff",
                                              "\x1b[2J", std::string(1, '\0'),
                                              "nan",     "Total"};
        std::string joined;
        for (std::uint32_t count = below(5); count > 0; --count)
            joined += pieces[below(pieces.size())];
        return joined;
    }

    Color color() {
        const auto channel = [this] { return static_cast<std::uint8_t>(below(256)); };
        return {channel(), channel(), channel()};
    }

private:
    std::mt19937_64 bits_;
};

/// Apart, in the unit box.
template <int D> Scene<D> bare_balls(Dice& dice) {
    Scene<D> scene;
    const std::uint32_t count = 1 + dice.below(8);
    for (std::uint32_t index = 0; index < count; ++index) {
        BallDef<D> ball{.radius = 0.001 + 0.04 * dice.share()};
        for (int axis = 0; axis < D; ++axis) ball.position[axis] = 0.1 + 0.8 * dice.share();
        ball.position.x = 0.1 * (index + 1);
        scene.balls.push_back(ball);
    }
    return scene;
}

template <int D> void add_motion(Scene<D>& scene, Dice& dice) {
    for (BallDef<D>& ball : scene.balls) {
        for (int axis = 0; axis < D; ++axis) ball.velocity[axis] = dice.any_number();
        ball.mass = dice.sometimes() ? 1 + dice.share() : 1e-30 + std::abs(dice.any_number());
    }
}

template <int D> Scene<D> full_balls(Dice& dice) {
    Scene<D> scene = bare_balls<D>(dice);
    add_motion(scene, dice);
    for (std::size_t index = 0; index < scene.balls.size(); ++index) {
        BallDef<D>& ball = scene.balls[index];
        if (dice.sometimes()) ball.restitution = dice.share();
        if (dice.sometimes()) ball.friction = dice.share();
        if (dice.sometimes()) ball.angular_velocity = {dice.any_number(), 0, dice.any_number()};
        if (dice.sometimes()) ball.inertia = 0.1 + dice.share();
        if (dice.sometimes()) ball.mask = all_groups - dice.below(9);
        if (dice.sometimes()) ball.gravity_scale = dice.share();
        ball.asleep = dice.sometimes();
        if (ball.asleep) ball.velocity = {};
        scene.labels.set(
            index, {dice.sometimes() ? std::nullopt : std::optional(dice.color()), dice.text()});
    }
    return scene;
}

template <int D> Box<D> unit_box(bool periodic) {
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) box.max[axis] = 1;
    box.periodic.fill(periodic);
    return box;
}

template <int D> Scene<D> with_settings(Scene<D> scene, Dice& dice) {
    scene.description = dice.text();
    scene.duration = 100 * dice.share();
    scene.allow_overlap = dice.sometimes();
    scene.world = {
        .time = dice.any_number(), .restitution = dice.share(), .friction = dice.share()};
    scene.world.gravity.y = dice.any_number();
    if (dice.sometimes()) return scene;
    Box<D>& box = scene.world.box.emplace(unit_box<D>(false));
    box.min.y = -0.25 * dice.below(9);
    box.periodic[dice.below(D)] = dice.sometimes();
    return scene;
}

template <int D> void expect_round_trip(const Scene<D>& scene, const std::string& name) {
    std::ostringstream json;
    std::ostringstream out;
    save_scene(json, Format::json, scene);
    EXPECT_THAT(save_scene(out, format_to_write(name), scene), IsEmpty()) << name;
    EXPECT_EQ((File{name, out.str()}.json()), json.str()) << out.str();
    EXPECT_EQ((File{"standard input", out.str()}.json()), json.str()) << out.str();
}

template <int D> void expect_round_trips(int seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    for (const char* name : {"a.csv", "a.tsv"}) expect_round_trip(full_balls<D>(dice), name);
    for (const char* name : {"a.json", "a.xyz"}) {
        expect_round_trip(with_settings(full_balls<D>(dice), dice), name);
    }

    Scene<D> spheres = bare_balls<D>(dice);
    spheres.world.box = unit_box<D>(true);
    for (std::size_t index = 0; index < spheres.balls.size(); ++index) {
        spheres.labels.set(index, {.name = {static_cast<char>('a' + dice.below(26))}});
    }
    expect_round_trip(spheres, "a.sph");
}

void expect_classroom_round_trip(int seed) {
    Dice dice(seed);
    Scene<2> scene = bare_balls<2>(dice);
    add_motion(scene, dice);
    scene.world.box = unit_box<2>(false);
    for (std::size_t index = 0; index < scene.balls.size(); ++index)
        scene.labels.set(index, {dice.color()});
    expect_round_trip(scene, "a.txt");
}

TEST(RoundTrip, KeepsEveryBitAndEveryLetterThatAFormatHolds) {
    for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
        expect_round_trips<2>(seed);
        expect_round_trips<3>(seed);
        expect_classroom_round_trip(seed);
    }
}

TEST(RoundTrip, ThroughASnapshotKeepsTheWorldAndTheLabels) {
    for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
        Dice dice(seed);
        const LiveScene<3> scene(with_settings(full_balls<3>(dice), dice));
        std::ostringstream json;
        std::ostringstream snapshot;
        save_scene(json, Format::json, scene);
        save_scene(snapshot, Format::snapshot, scene);
        const File file{"a.carom", snapshot.str()};
        EXPECT_EQ(file.json(), json.str());
        EXPECT_EQ(LiveScene<3>(file.scene<3>()).world().hash(), scene.world().hash());
    }
}

TEST(RoundTrip, EitherKeepsASceneOrWarns) {
    for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
        Dice dice(seed);
        Scene<2> scene = bare_balls<2>(dice);
        scene.world.box = unit_box<2>(dice.sometimes());
        for (std::size_t index = 0; index < scene.balls.size(); ++index)
            scene.labels.set(index, {dice.color()});
        if (dice.sometimes()) scene.world.obstacles.push_back({.position = {5, 0}, .radius = 0.01});
        if (dice.sometimes()) scene.world.timeline.push_back({1, {0, 1}});
        if (dice.sometimes()) scene.world.box->friction = 1;
        if (dice.sometimes()) scene.balls[0].angular_velocity.z = 1;
        std::ostringstream json;
        save_scene(json, Format::json, scene);
        for (const char* name : {"a.csv", "a.xyz", "a.sph", "a.txt"}) {
            Warnings losses;
            const File written = File{"a.json", json.str()}.converted(name, &losses);
            EXPECT_EQ(losses.empty(), written.json() == json.str()) << name << json.str();
        }
    }
}

TEST(RoundTrip, IsTheSameUnderALocaleWithADecimalComma) {
    struct German : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\1"; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new German));
    expect_round_trips<2>(1);
    expect_classroom_round_trip(1);
    std::locale::global(before);
}

} // namespace
} // namespace carom::formats
