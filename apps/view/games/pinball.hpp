#pragma once

#include "view/games/game.hpp"
#include "view/games/pinball_parts.hpp"

namespace carom::view {

/// The scene's own ball is for practice. The plunger starts a game of three.
class Pinball final : public Game {
public:
    enum class Button : std::uint8_t { left, right, plunger };

    static constexpr int balls_in_a_game = 3;

    /// Null if the scene is no pinball table.
    static std::unique_ptr<Pinball> find_in(Workbench& bench);
    Pinball(PinballParts parts, const BallDef2& ball) : parts_(std::move(parts)), ball_(ball) {}

    /// A press also plays on from the present, whatever came after it before.
    void set_button(Workbench& bench, Button button, bool down);
    static std::uint64_t score(const draw::Stage& stage);

    void update(Workbench& bench) override;
    void cancel() override;
    Scoreboard scoreboard(Workbench& bench) const override;

    void press(Workbench& bench, Pointer pointer) override;
    void release(Workbench& /*bench*/, Pointer /*pointer*/) override { cancel(); }
    void preview(Workbench& /*bench*/, Vec2 /*pixel*/, draw::Pen& /*pen*/) const override {}

private:
    bool& held(Button button) { return held_.at(static_cast<std::size_t>(button)); }
    [[nodiscard]] bool waits_for_launch(Workbench& bench) const;
    void serve(Workbench& bench) const;
    void obey_buttons(Workbench& bench);

    PinballParts parts_;
    BallDef2 ball_; ///< As the scene began. A table with no plunger serves it from there.
    std::array<bool, 3> held_{};
    std::optional<Button> under_mouse_;
};

} // namespace carom::view
