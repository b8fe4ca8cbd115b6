// The rules of the merge game. They know nothing of windows.
#pragma once

#include <carom/carom.hpp>

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

namespace merge {

// The jar stands on y = 0, from x = 0. Balls are dropped from above its brim.
constexpr double jar_width = 10;
constexpr double brim = 12;
constexpr double hand_height = 13.4;

constexpr int levels = 10;
double radius_of(int level);

struct Merge {
    carom::Vec2 position{};
    int level = 0; ///< Of the two balls that met.
};

/// Equal balls that touch become one of the next level, and two of the last level vanish. The game
/// is over once the jar has overflowed for two seconds.
class Game {
public:
    explicit Game(std::uint32_t seed);

    /// Lets go of the ball in hand above `x`. Does nothing unless `can_drop`, and there is room.
    void drop(double x);
    /// Puts a ball anywhere. A ball's level is its `user` value.
    carom::BallId place(int level, carom::Vec2 position, carom::Vec2 velocity = {});
    void advance(double seconds);

    [[nodiscard]] bool can_drop() const { return !over() && world_.time() >= reloaded_at_; }
    /// Where the ball in hand is held above `x`, and where it would first touch something.
    [[nodiscard]] carom::Vec2 hand(double x) const;
    [[nodiscard]] carom::Vec2 landing(double x) const;

    [[nodiscard]] const carom::World2& world() const { return world_; }
    [[nodiscard]] int level_of(carom::BallId ball) const;
    [[nodiscard]] int in_hand() const { return in_hand_; }
    [[nodiscard]] int next() const { return next_; }
    [[nodiscard]] int score() const { return score_; }
    /// Those of the last advance.
    [[nodiscard]] std::span<const Merge> merges() const { return merges_; }
    /// From 0 while all fits in the jar, to 1 at the end.
    [[nodiscard]] double danger() const;
    [[nodiscard]] bool over() const { return danger() >= 1; }

private:
    int draw_level();
    void merge(carom::BallId a, carom::BallId b);
    void watch_the_brim();

    carom::World2 world_;
    std::mt19937 random_;
    int in_hand_ = 0;
    int next_ = 0;
    int score_ = 0;
    double reloaded_at_ = 0;
    carom::BallId last_dropped_{};
    std::optional<double> overflowing_since_;
    std::vector<Merge> merges_;
};

} // namespace merge
