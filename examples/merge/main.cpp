// The merge game's screen: input, a step of the rules, and a picture.
#include "canvas/canvas.hpp"
#include "canvas/play.hpp"
#include "game.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace merge {
namespace {

using canvas::Canvas;
using canvas::Paint;
using carom::Vec2;

constexpr std::array<std::uint32_t, levels> colors{0xff5d73, 0xff9a4d, 0xffd84d, 0x9be564,
                                                   0x35d0a5, 0x45c4f5, 0x5b86ff, 0xa678ff,
                                                   0xff7ad9, 0xf4f1e8};
constexpr std::uint32_t backdrop = 0x0d1117;
constexpr std::uint32_t ink = 0xe8edf5;
constexpr std::uint32_t dim = 0x8594b0;
constexpr std::uint32_t alarm = 0xff5c5c;
constexpr double side = 12.7; ///< The middle of the column beside the jar.
constexpr double burst_seconds = 0.45;

class Screen {
public:
    /// Returns false once the player has quit.
    bool take_input() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            const bool click = event.type == SDL_MOUSEBUTTONDOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
            if (event.type == SDL_MOUSEMOTION) aim_ = canvas_.x_at(event.motion.x);
            // A click that was meant for a drop must not wipe the final score away.
            if (key == SDLK_r || (click && seconds_over_ > 1)) {
                game_ = Game(std::random_device{}());
            } else if (click) {
                game_.drop(canvas_.x_at(event.button.x));
            }
        }
        return true;
    }

    void advance(double seconds) {
        game_.advance(seconds);
        best_ = std::max(best_, game_.score());
        seconds_over_ = game_.over() ? seconds_over_ + seconds : 0;
        for (const Merge& merge : game_.merges()) bursts_.push_back({merge});
        for (Burst& burst : bursts_) burst.age += seconds / burst_seconds;
        std::erase_if(bursts_, [](const Burst& burst) { return burst.age >= 1; });
    }

    void draw() {
        canvas_.clear({backdrop});
        draw_jar();
        if (game_.can_drop()) draw_hand();
        for (const carom::BallId id : game_.world().balls()) {
            const carom::BallDef2 ball = game_.world().ball(id);
            draw_ball(ball.position, ball.radius, game_.level_of(id), ball.velocity);
        }
        for (const Burst& burst : bursts_) draw_burst(burst);
        draw_scores();
        if (game_.world().ball_count() == 0 && game_.score() == 0) {
            canvas_.text("CLICK TO DROP", {jar_width / 2, 6.3}, 0.5, {dim});
        }
        if (game_.over()) {
            canvas_.bar({0, 4.4}, {jar_width, 8.2}, {backdrop, 0.88});
            canvas_.text("GAME OVER", {jar_width / 2, 6.9}, 0.95, {ink});
            canvas_.text("CLICK TO PLAY AGAIN", {jar_width / 2, 5.4}, 0.4, {ink, seconds_over_});
        }
        canvas_.present();
    }

private:
    struct Burst {
        Merge merge{};
        double age = 0; ///< From 0 to 1.
    };

    void draw_jar() {
        constexpr double wall = 0.16;
        canvas_.bar({-wall, -wall}, {jar_width + wall, brim}, {0x4a5a78});
        canvas_.bar({0, 0}, {jar_width, brim + 0.01}, {0x171e2b});
        // A ball that only falls past the brim is no cause for alarm.
        const double danger = game_.danger() > 0.15 ? game_.danger() : 0;
        for (int dash = 0; dash < 2 * jar_width; ++dash) {
            const Vec2 from{0.5 * dash + 0.1, brim - 0.03};
            canvas_.bar(from, from + Vec2{0.3, 0.06}, danger > 0 ? Paint{alarm} : Paint{dim, 0.5});
        }
        canvas_.bar({0, brim}, {jar_width * danger, brim + 0.2}, {alarm});
    }

    void draw_hand() {
        const Vec2 hand = game_.hand(aim_);
        const Vec2 landing = game_.landing(aim_);
        const double radius = radius_of(game_.in_hand());
        canvas_.bar(landing - Vec2{0.02, 0}, hand + Vec2{0.02, 0}, {ink, 0.2});
        canvas_.disc(landing, radius, {colors.at(game_.in_hand()), 0.2});
        draw_ball(hand, radius, game_.in_hand(), {0, -4});
    }

    /// Its eyes look where it goes.
    void draw_ball(Vec2 centre, double radius, int level, Vec2 velocity = {}) {
        canvas_.ball(centre, radius, {colors.at(level)});
        const Vec2 gaze = velocity * (0.3 / (3 + std::sqrt(dot(velocity, velocity))));
        for (const double x : {-0.28, 0.28}) {
            const Vec2 eye = centre + (Vec2{x, 0.1} + gaze) * radius;
            canvas_.disc(eye, 0.03 + 0.1 * radius, {backdrop});
            canvas_.disc(eye + Vec2{-0.03, 0.04} * radius, 0.04 * radius, {ink});
        }
    }

    void draw_burst(const Burst& burst) {
        constexpr int sparks = 12;
        const double reach = radius_of(burst.merge.level) * 1.2 + std::sqrt(burst.age);
        for (int spark = 0; spark < sparks; ++spark) {
            const double angle = 6.283 * spark / sparks;
            canvas_.disc(burst.merge.position + Vec2{std::cos(angle), std::sin(angle)} * reach,
                         0.16 * (1 - burst.age), {colors.at(burst.merge.level)});
        }
    }

    void draw_scores() {
        canvas_.text("SCORE", {side, 13.9}, 0.4, {dim});
        canvas_.text(std::to_string(game_.score()), {side, 12.9}, 0.8, {ink});
        canvas_.text("BEST", {side, 11.5}, 0.4, {dim});
        canvas_.text(std::to_string(best_), {side, 10.7}, 0.55, {ink});
        canvas_.text("NEXT", {side, 9.2}, 0.4, {dim});
        draw_ball({side, 7.5}, radius_of(game_.next()), game_.next());
        for (int level = 0; level < levels; ++level) { // The levels in order, as on a clock.
            const double angle = 0.3 + 0.4 * level + 0.02 * level * level;
            draw_ball(Vec2{side, 2.6} + Vec2{std::sin(angle), std::cos(angle)} * 1.45,
                      0.2 + 0.036 * level, level);
        }
    }

    Canvas canvas_{"merge - carom", {-0.8, -0.8}, {15.3, 15}};
    Game game_{std::random_device{}()};
    double aim_ = jar_width / 2;
    int best_ = 0;
    double seconds_over_ = 0;
    std::vector<Burst> bursts_;
};

} // namespace
} // namespace merge

int main(int /*argc*/, char* /*argv*/[]) { return canvas::play<merge::Screen>("merge"); }
