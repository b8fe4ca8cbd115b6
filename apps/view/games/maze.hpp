#pragma once

#include "view/games/game.hpp"

#include <array>

namespace carom::view {

/// A board in space that the player tilts, to roll the balls into its pockets. The board is all the
/// obstacles that share their `pivot` with a pocket.
class Maze final : public Game {
public:
    /// As the viewer sees the board.
    enum class Side : std::uint8_t { left, right, back, front };

    static constexpr double steepest = 0.2; ///< In radians.

    /// Null if the scene has no such board.
    static std::unique_ptr<Maze> find_in(Workbench& bench);
    explicit Maze(Vec3 pivot) : pivot_(pivot) {}

    /// Lowers a side, or lets it come level again. It also plays on from the present.
    void set_side(Workbench& bench, Side side, bool down);

    void update(Workbench& bench) override;
    void cancel() override;
    Scoreboard scoreboard(Workbench& bench) const override;

    void press(Workbench& bench, Pointer pointer) override;
    void drag(Workbench& bench, Pointer pointer) override;
    void release(Workbench& /*bench*/, Pointer /*pointer*/) override { cancel(); }
    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override;

private:
    void take_over(Workbench& bench);
    /// The normal that the keys or the pointer ask for.
    [[nodiscard]] Vec3 wanted_normal(Workbench& bench) const;

    Vec3 pivot_;
    std::array<bool, 4> held_{};
    std::optional<Vec2> pull_; ///< Of the pointer, as right and up. At most 1 long.
    bool changed_ = false;     ///< Since the board was last told.
};

} // namespace carom::view
