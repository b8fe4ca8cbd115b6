// Seeded shots on the three tables, most of them awkward on purpose.
#pragma once

#include "support/scenes.hpp"

#include <array>

namespace carom::test {

class SeededShot {
public:
    enum class Layout : std::uint8_t { open, straight, frozen, on_cushions, jaws, rack };
    static constexpr std::uint64_t layouts = 6;

    explicit SeededShot(std::uint64_t seed)
        : random_(seed),
          game_(games[seed / layouts % games.size()]), scene_{billiard_table(game_), {}},
          world_(scene_.world), model_(billiard_rack(game_)[0]) {
        switch (static_cast<Layout>(seed % layouts)) {
        case Layout::open:
            lay_open();
            break;
        case Layout::straight:
            lay_straight();
            break;
        case Layout::frozen:
            lay_frozen();
            break;
        case Layout::on_cushions:
            lay_on_cushions();
            break;
        case Layout::jaws:
            lay_jaws();
            break;
        case Layout::rack:
            lay_rack();
            break;
        }
    }

    [[nodiscard]] const TestScene<2>& scene() const { return scene_; }

private:
    static constexpr std::array games{Billiards::pool, Billiards::snooker, Billiards::pool,
                                      Billiards::carom, Billiards::pool};

    int count_up_to(int most) { return static_cast<int>(random_.between(1, most + 1)); }
    double sign() { return random_.chance(0.5) ? 1 : -1; }
    Vec2 along_an_axis() { return random_.chance(0.5) ? Vec2{sign(), 0} : Vec2{0, sign()}; }
    Vec2 any_direction() { return random_.chance(0.4) ? along_an_axis() : random_.direction<2>(); }
    [[nodiscard]] Vec2 at(std::size_t ball) const { return scene_.balls[ball].position; }
    Vec2 any_ball() { return at(count_up_to(static_cast<int>(scene_.balls.size())) - 1); }

    /// Touching is allowed, and so is the round-off of it.
    bool put(Vec2 position) {
        const double core = model_.radius * (1 - 1e-12);
        const Vec2 half_bed = scene_.world.box->max - Vec2{0.14, 0.14};
        if (std::abs(position.x) > half_bed.x || std::abs(position.y) > half_bed.y ||
            !world_.overlapping(position, core).empty() ||
            !world_.overlapping(position, 0, {.sensors = true}).empty()) {
            return false;
        }
        model_.position = position;
        scene_.balls.push_back(model_);
        world_.add_ball(model_);
        return true;
    }
    Vec2 anywhere() {
        const Vec2 most = scene_.world.box->max - Vec2{0.18, 0.18};
        return {random_.between(-most.x, most.x), random_.between(-most.y, most.y)};
    }
    void put_anywhere() {
        while (!put(anywhere())) {
        }
    }
    /// Against the first thing in that direction.
    bool slide(Vec2 from, Vec2 direction) {
        const auto hit = world_.cast({from, direction, model_.radius});
        return hit && put(from + direction * (hit->distance / norm(direction)));
    }
    /// Mostly none, and otherwise on either side of what counts as simultaneous.
    double hair() { return random_.chance(0.8) ? 0 : random_.log_between(1e-14, 1e-3); }

    void strike(Vec2 direction, bool straight) {
        CueStrike cue{.speed = random_.log_between(0.05, 8), .direction = direction};
        if (random_.chance(0.75)) {
            cue.tip = (straight ? Vec2{0, sign()} : random_.direction<2>()) *
                      random_.between(0, miscue_limit);
        }
        if (random_.chance(0.25)) cue.elevation = random_.between(0, std::numbers::pi / 2);
        scene_.balls[0] = struck(scene_.balls[0], cue);
    }
    void strike_at(Vec2 target) {
        const bool straight = random_.chance(0.4);
        if (!straight) target += random_.direction<2>() * random_.between(0, 2 * model_.radius);
        strike(target == at(0) ? any_direction() : target - at(0), straight);
    }

    void lay_open() {
        for (int left = count_up_to(16); left > 0; --left) put_anywhere();
        strike_at(any_ball());
    }
    void lay_straight() {
        put_anywhere();
        const Vec2 line = any_direction();
        Vec2 spot = at(0);
        for (int left = count_up_to(5); left > 0; --left) {
            const double gap = random_.chance(0.5) ? hair() : random_.between(0, 0.4);
            spot += line * (2 * model_.radius + gap);
            put(spot);
        }
        if (random_.chance(0.3)) slide(spot + line * (2.5 * model_.radius), line);
        strike(line, true);
    }
    void lay_frozen() {
        put_anywhere();
        if (random_.chance(0.6)) put_anywhere();
        for (int left = count_up_to(12); left > 0; --left) {
            const Vec2 side = any_direction();
            const Vec2 last = scene_.balls.back().position;
            random_.chance(0.5) ? put(last + side * (2 * model_.radius + hair()))
                                : slide(last + side * (5 * model_.radius), -side);
        }
        strike_at(any_ball());
    }
    void lay_on_cushions() {
        const Vec2 outward = along_an_axis();
        const Vec2 along = Vec2{outward.y, outward.x} * sign();
        if (random_.chance(0.5)) put_anywhere();
        while (!slide(anywhere(), outward)) {
        }
        const Vec2 first = scene_.balls.back().position;
        Vec2 spot = first;
        for (int left = count_up_to(5); left > 0; --left) {
            const double gap = random_.chance(0.6) ? hair() : random_.between(0, 0.2);
            spot += along * (2 * model_.radius + gap);
            random_.chance(0.7) ? put(spot) : slide(first - outward * 0.3, outward);
        }
        random_.chance(0.3) ? strike(random_.chance(0.5) ? along : outward, random_.chance(0.5))
                            : strike_at(any_ball());
    }
    /// On the carom table, into a corner.
    void lay_jaws() {
        const std::vector<ObstacleDef2>& obstacles = scene_.world.obstacles;
        const Vec2 pocket = game_ == Billiards::carom
                                ? obstacles[0].points[count_up_to(4) - 1]
                                : obstacles[obstacles.size() - count_up_to(6)].position;
        const auto in_the_mouth = [&] {
            return pocket + random_.direction<2>() * random_.between(0, 0.12);
        };
        put_anywhere();
        for (int left = count_up_to(7) - 1; left > 0; --left) {
            const Vec2 from = anywhere();
            random_.chance(0.3) ? put(in_the_mouth()) : slide(from, in_the_mouth() - from);
        }
        strike_at(random_.chance(0.5) ? in_the_mouth() : scene_.balls.back().position);
    }
    void lay_rack() {
        scene_.balls = billiard_rack(game_);
        const Vec2 apex = at(1);
        const double spread = hair();
        for (BallDef2& ball : scene_.balls) ball.position += (ball.position - apex) * spread;
        if (game_ == Billiards::pool && random_.chance(0.7)) {
            scene_.balls[0].position.y = random_.between(-0.4, 0.4);
        }
        strike_at(random_.chance(0.7) ? apex : any_ball());
    }

    Random random_;
    Billiards game_;
    TestScene<2> scene_;
    World2 world_;
    BallDef2 model_;
};

} // namespace carom::test
