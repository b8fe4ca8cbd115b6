// Breakout's screen: input, a step of the rules, and a picture.
#include "canvas/canvas.hpp"
#include "canvas/play.hpp"
#include "game.hpp"

#include <array>
#include <deque>
#include <string>

namespace breakout {
namespace {

using carom::Vec2;

constexpr std::array<std::uint32_t, rows> colors{0x5b86ff, 0x45c4f5, 0x35d0a5,
                                                 0xffd84d, 0xff9a4d, 0xff5d73};
constexpr std::uint32_t backdrop = 0x0d1117;
constexpr std::uint32_t ink = 0xe8edf5;
constexpr std::uint32_t dim = 0x8594b0;
constexpr double middle = court_width / 2;
constexpr double shard_seconds = 0.5;
constexpr std::size_t trail_frames = 14;

class Screen {
public:
    /// Returns false once the player has quit.
    bool take_input() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
            if (event.type == SDL_MOUSEMOTION) aim_ = canvas_.x_at(event.motion.x);
            const bool go = event.type == SDL_MOUSEBUTTONDOWN || key == SDLK_SPACE;
            if (key == SDLK_r || (go && game_.over())) {
                game_ = Game();
            } else if (go) {
                game_.serve();
            }
        }
        return true;
    }

    void advance(double seconds) {
        constexpr double key_speed = 16;
        const Uint8* held = SDL_GetKeyboardState(nullptr);
        if (const int way = held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]; way != 0) {
            aim_ = game_.paddle().position.x + way * key_speed * seconds;
        }
        game_.aim(aim_);
        game_.advance(seconds);
        for (const Brick& brick : game_.broken()) ruins_.push_back({brick});
        for (Ruin& ruin : ruins_) ruin.age += seconds / shard_seconds;
        std::erase_if(ruins_, [](const Ruin& ruin) { return ruin.age >= 1; });
        trail_.push_front(game_.ball_position());
        trail_.resize(game_.can_serve() ? 1 : std::min(trail_.size(), trail_frames));
    }

    void draw() {
        constexpr double wall = 0.16;
        canvas_.clear({backdrop});
        canvas_.bar({-wall, 0}, {court_width + wall, court_height + wall}, {0x4a5a78});
        canvas_.bar({0, -0.01}, {court_width, court_height}, {0x171e2b});
        for (const Brick& brick : game_.bricks()) draw_brick(brick);
        for (const Ruin& ruin : ruins_) draw_ruin(ruin);
        draw_paddle();
        if (!game_.over()) draw_ball();
        draw_scores();
        if (game_.can_serve()) canvas_.text("CLICK TO SERVE", {middle, 5}, 0.5, {dim});
        if (game_.over()) {
            canvas_.text(game_.cleared() ? "ALL CLEAR" : "GAME OVER", {middle, 6}, 0.95, {ink});
            canvas_.text("CLICK TO PLAY AGAIN", {middle, 4.5}, 0.4, {dim});
        }
        canvas_.present();
    }

private:
    struct Ruin {
        Brick brick{};
        double age = 0; ///< From 0 to 1.
    };

    void draw_brick(const Brick& brick) {
        const Vec2 half = brick.size / 2 - Vec2{0.03, 0.03}; // Less the mortar.
        const Vec2 min = brick.centre - half;
        const Vec2 max = brick.centre + half;
        canvas_.bar(min, max, {colors.at(brick.row)});
        canvas_.bar({min.x, max.y - 0.08}, max, {0xffffff, 0.3});
        canvas_.bar(min, {max.x, min.y + 0.1}, {0x000000, 0.2});
    }

    void draw_ruin(const Ruin& ruin) {
        const auto& [brick, age] = ruin;
        for (int shard = 0; shard < 8; ++shard) {
            const Vec2 start{(shard % 4 - 1.5) * brick.size.x / 4, shard < 4 ? -0.15 : 0.15};
            const Vec2 place = brick.centre + start * (1 + 1.5 * age) - Vec2{0, 1.5 * age * age};
            const Vec2 half = Vec2{0.15, 0.13} * (1 - age / 2);
            canvas_.bar(place - half, place + half, {colors.at(brick.row), 1 - age});
        }
    }

    void draw_paddle() {
        const carom::ObstacleDef2 paddle = game_.paddle();
        const double radius = paddle.size.y / 2 + paddle.radius;
        const Vec2 half{paddle.size.x / 2, radius};
        canvas_.bar(paddle.position - half, paddle.position + half, {ink});
        for (const double end : {-half.x, half.x}) {
            canvas_.disc(paddle.position + Vec2{end, 0}, 1.12 * radius, {ink});
        }
    }

    void draw_ball() {
        double life = 1;
        for (const Vec2 place : trail_) {
            life -= 1.0 / trail_frames;
            canvas_.disc(place, ball_radius * (0.3 + 0.6 * life), {ink, 0.2 * life});
        }
        canvas_.ball(game_.ball_position(), ball_radius, {0xffffff});
    }

    void draw_scores() {
        constexpr double line = court_height + 0.9;
        canvas_.text("SCORE", {1, line}, 0.45, {dim});
        canvas_.text(std::to_string(game_.score()), {3.2, line}, 0.7, {ink});
        canvas_.text("BALLS", {court_width - 3.1, line}, 0.45, {dim});
        for (int ball = 0; ball < game_.balls_left(); ++ball) {
            canvas_.ball({court_width - 1.5 + 0.62 * ball, line}, ball_radius, {0xffffff});
        }
    }

    canvas::Canvas canvas_{"breakout - carom", {-0.7, 0}, {court_width + 0.7, court_height + 1.7}};
    Game game_;
    double aim_ = middle;
    std::vector<Ruin> ruins_;
    std::deque<Vec2> trail_;
};

} // namespace
} // namespace breakout

int main(int /*argc*/, char* /*argv*/[]) { return canvas::play<breakout::Screen>("breakout"); }
