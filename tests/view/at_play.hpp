#pragma once

#include "draw/stages.hpp"
#include "view/sandbox.hpp"

#include <gmock/gmock.h>

namespace carom::test {

/// A sandbox with a game in it.
template <class Game> class AtPlay : public testing::Test {
protected:
    explicit AtPlay(formats::AnyScene scene) : sandbox("test", std::move(scene), {}) {}

    Game& game() { return *sandbox.game_as<Game>(); }
    view::Workbench& bench() { return sandbox.bench(); }
    view::Player& player() { return bench().player; }
    const World2& world() { return player().stage().world_2d(); }
    BallDef2 ball(std::size_t index = 0) { return world().ball(world().balls().at(index)); }
    view::Scoreboard board() { return game().scoreboard(bench()); }
    view::Pointer at(Vec2 point) { return {bench().view().of(draw::in_space(point)).pixel}; }

    void wait(double seconds) {
        for (int frame = 0; frame < std::round(60 * seconds); ++frame)
            sandbox.update(1.0 / 60, 1e6);
    }

    void seek(double time) {
        player().seek(time);
        sandbox.update(0, 1e6);
    }

    void click(Vec2 point) {
        sandbox.press(at(point));
        sandbox.release(at(point));
    }

    void put_ball(Vec2 position, Vec2 velocity = {}) {
        bench().change_ball(world().balls().front(), [=](draw::Ball& moved) {
            moved.position = draw::in_space(position);
            moved.velocity = draw::in_space(velocity);
        });
    }

    view::Sandbox sandbox;
};

} // namespace carom::test
