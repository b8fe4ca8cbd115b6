#include "at_play.hpp"
#include "view/games/maze.hpp"

namespace carom::test {
namespace {

using Side = view::Maze::Side;

class Maze : public AtPlay<view::Maze> {
protected:
    Maze() : AtPlay(formats::load_scene("maze")) {}

    const World3& space() { return player().stage().world_3d(); }

    /// The level part of the board's normal, as the viewer's right and away.
    Vec2 downhill() {
        const Vec3 normal = space().orientation(space().obstacles().at(1)) * Vec3{0, 1, 0};
        const Vec3 rightward = bench().view().right();
        return {dot(normal, rightward), dot(normal, draw::cross({0, 1, 0}, rightward))};
    }
};

const double steepest = std::sin(view::Maze::steepest);

TEST_F(Maze, AKeyLowersItsSideAndTheBoardComesLevelAgain) {
    wait(1);
    game().set_side(bench(), Side::right, true);
    wait(0.7);
    EXPECT_LT(draw::length(downhill() - Vec2{steepest, 0}), 1e-4);
    game().set_side(bench(), Side::right, false);
    game().set_side(bench(), Side::back, true);
    wait(0.7);
    EXPECT_LT(draw::length(downhill() - Vec2{0, steepest}), 1e-4);
    game().set_side(bench(), Side::back, false);
    wait(0.5);
    EXPECT_LT(draw::length(downhill()), 1e-4);
}

TEST_F(Maze, TheMarblesRollTowardsThePointerAndARewindRepeatsIt) {
    const Vec2 middle = bench().view().of({}).pixel;
    sandbox.press({middle + Vec2{0, 20}});
    wait(0.2);
    sandbox.move({middle - Vec2{400, 0}});
    wait(2);
    EXPECT_LT(draw::length(downhill() - Vec2{-steepest, 0}), 1e-4);
    double sum = 0;
    for (const draw::Ball& ball : bench().state().balls) {
        sum += dot(ball.position, bench().view().right());
    }
    EXPECT_LT(sum / 8, -0.4);
    sandbox.release({});
    wait(0.2);

    const double end = space().time();
    const std::uint64_t hash = space().hash();
    seek(0);
    player().stop_at(end);
    player().play();
    wait(end + 0.1);
    EXPECT_EQ(space().hash(), hash);
}

TEST_F(Maze, AFunnelIsNoBoard) {
    sandbox.open("funnel-3d");
    EXPECT_EQ(sandbox.game_as(), nullptr);
}

using SlowMaze = Maze;

TEST_F(SlowMaze, WithNobodyPlayingMostMarblesFindTheHole) {
    wait(player().stage().duration());
    EXPECT_THAT(board().score, testing::MatchesRegex("[6-8] of 8"));
}

} // namespace
} // namespace carom::test
