#include "game.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace merge {
namespace {

using carom::BallId;
using carom::EventType;
using carom::Vec2;

constexpr double ceiling = 30;
constexpr int levels_in_hand = 5;
constexpr double reload_seconds = 0.45;
constexpr double overflow_seconds = 2;
/// Of a merged ball's radius, in a second. Its neighbours leave at about this speed.
constexpr double growth = 1.5;

carom::BallDef2 ball_of(int level, Vec2 position, Vec2 velocity) {
    const double radius = radius_of(level);
    return {.position = position,
            .velocity = velocity,
            .radius = radius,
            .mass = radius * radius,
            .user = static_cast<std::uint64_t>(level)};
}

} // namespace

double radius_of(int level) {
    constexpr std::array<double, levels> radii{0.36, 0.5, 0.68, 0.86, 1.08,
                                               1.34, 1.6, 1.9,  2.25, 2.65};
    return radii.at(level);
}

Game::Game(std::uint32_t seed)
    : world_({.box = carom::Box2{{0, 0}, {jar_width, ceiling}},
              .gravity = {0, -30},
              .restitution = 0.15,
              .friction = 0.2}),
      random_(seed), next_(draw_level()) {}

int Game::draw_level() { return static_cast<int>(random_() % levels_in_hand); }

int Game::level_of(BallId ball) const { return static_cast<int>(world_.user(ball)); }

BallId Game::place(int level, Vec2 position, Vec2 velocity) {
    return world_.add_ball(ball_of(level, position, velocity));
}

Vec2 Game::hand(double x) const {
    const double radius = radius_of(in_hand_);
    return {std::clamp(x, radius, jar_width - radius), hand_height};
}

Vec2 Game::landing(double x) const {
    const auto hit =
        world_.cast({.origin = hand(x), .direction = {0, -1}, .radius = radius_of(in_hand_)});
    return hand(x) - Vec2{0, hit ? hit->distance : 0};
}

void Game::drop(double x) {
    if (!can_drop()) return;
    for (const carom::Thing& thing : world_.overlapping(hand(x), radius_of(in_hand_))) {
        if (thing.kind == carom::Kind::ball) return;
    }
    // The engine is exact, so without this nudge, balls dropped at one x would stand in a tower.
    const double nudge = random_() % 2 == 0 ? 0.005 : -0.005;
    last_dropped_ = place(in_hand_, hand(x), {nudge, -3});
    in_hand_ = std::exchange(next_, draw_level());
    reloaded_at_ = world_.time() + reload_seconds;
}

void Game::advance(double seconds) {
    merges_.clear();
    if (over()) return;
    // The world stops at each touch, so a merge comes at its exact instant, and the ball that it
    // removes can take part in no other.
    const double end = world_.time() + seconds;
    const carom::AdvanceOptions options{.stop_at = EventType::hit | EventType::contact_begin};
    while (world_.advance_to(end, options).stop == carom::Stop::event) {
        const carom::Event2 touch = world_.events().back();
        if (touch.other.kind != carom::Kind::ball) continue;
        if (level_of(touch.ball) == level_of(touch.other.ball)) merge(touch.ball, touch.other.ball);
    }
    watch_the_brim();
}

void Game::merge(BallId a, BallId b) {
    const int level = level_of(a);
    carom::BallDef2 lower = world_.ball(a);
    carom::BallDef2 upper = world_.ball(b);
    if (upper.position.y < lower.position.y) std::swap(lower, upper);
    world_.remove_ball(a);
    world_.remove_ball(b);
    score_ += (level + 1) * (level + 2) / 2;
    merges_.push_back({lower.position, level});
    if (level + 1 == levels) return;

    // It starts in the room of the lower ball, where it overlaps nothing, and grows from there.
    carom::BallDef2 merged =
        ball_of(level + 1, lower.position, (lower.velocity + upper.velocity) / 2);
    merged.final_radius = std::exchange(merged.radius, lower.radius);
    merged.growth = growth;
    world_.add_ball(merged);
}

void Game::watch_the_brim() {
    const carom::Filter filter{.ignore = can_drop() ? BallId{} : last_dropped_};
    const std::vector<carom::Thing> above =
        world_.overlapping_box({0, brim}, {jar_width, ceiling}, filter);
    const auto is_ball = [](const carom::Thing& thing) { return thing.kind == carom::Kind::ball; };
    if (std::none_of(above.begin(), above.end(), is_ball)) {
        overflowing_since_.reset();
    } else if (!overflowing_since_) {
        overflowing_since_ = world_.time();
    }
}

double Game::danger() const {
    if (!overflowing_since_) return 0;
    return std::min((world_.time() - *overflowing_since_) / overflow_seconds, 1.0);
}

} // namespace merge
