// Breaks a rack, then tries thousands of shots for the one that pots a ball with most room for
// error.
#include <carom/carom.hpp>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <optional>

namespace {

constexpr int directions = 3600;
constexpr double step = 360.0 / directions;

struct Shot {
    double degrees = 0;
    double speed = 0;
    double tip_height = 0;
};

/// Plays the shot to rest. Returns the first ball that drops, unless the cue ball drops too.
std::optional<carom::BallId> play(carom::World2& table, const Shot& shot) {
    const carom::BallId cue_ball = table.balls().front();
    const double angle = shot.degrees * std::numbers::pi / 180;
    const carom::CueStrike strike{.speed = shot.speed,
                                  .direction = {std::cos(angle), std::sin(angle)},
                                  .tip = {0, shot.tip_height}};
    table.set_ball(cue_ball, carom::struck(table.ball(cue_ball), strike));
    table.advance(60, {.record = carom::EventType::pocket, .until_rest = true});
    if (table.events().empty() || table.ball(cue_ball).pocketed) return std::nullopt;
    return table.events().front().ball;
}

/// Neighbouring directions that all pot the same ball.
struct Window {
    Shot middle;
    int width = 0;
};

Window widest_window(const carom::World2& table, Shot shot) {
    Window widest;
    std::optional<carom::BallId> last;
    int width = 0;
    for (int direction = 0; direction < directions; ++direction) {
        shot.degrees = direction * step;
        carom::World2 copy = table;
        const std::optional<carom::BallId> potted = play(copy, shot);
        width = potted == last ? width + 1 : 1;
        last = potted;
        if (!potted || width <= widest.width) continue;
        const int middle = direction - width / 2;
        widest = {{middle * step, shot.speed, shot.tip_height}, width};
    }
    return widest;
}

} // namespace

int main() {
    carom::World2 table(carom::billiard_table(carom::Billiards::pool));
    for (const carom::BallDef2& ball : carom::billiard_rack(carom::Billiards::pool)) {
        table.add_ball(ball);
    }
    play(table, {.degrees = 0.2, .speed = 6});

    const auto start = std::chrono::steady_clock::now();
    Window best;
    int tried = 0;
    for (const double tip_height : {-0.3, 0.3}) {
        const Window window = widest_window(table, {.speed = 1.5, .tip_height = tip_height});
        if (window.width > best.width) best = window;
        tried += directions;
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    std::printf("Tried %d shots in %.2f s.\n", tried, took.count());

    const std::optional<carom::BallId> potted = play(table, best.middle);
    if (!potted) {
        std::puts("None pots a ball.");
        return 1;
    }
    std::printf("Aim at %.1f degrees, give or take %.2f, at %.1f m/s with %s: ball %u drops.\n",
                best.middle.degrees, best.width * step / 2, best.middle.speed,
                best.middle.tip_height < 0 ? "draw" : "follow", potted->index);
}
