#pragma once

#include "view/games/game.hpp"
#include "view/games/shot.hpp"

namespace carom::view {

/// Free play with a cue, on any cloth. The first ball is the cue ball. Between shots the clock
/// stands still, so the timeline holds nothing but shots.
class Pool final : public Game {
public:
    enum class Phase : std::uint8_t { aiming, rolling, in_hand, no_ball };

    /// Null if the scene has no cloth.
    static std::unique_ptr<Pool> find_in(Workbench& bench);

    static Phase phase(Workbench& bench);
    [[nodiscard]] const Shot& shot() const { return shot_; }
    void set_shot(const Shot& shot) { shot_ = limited(shot); }
    /// The pointer no longer aims, until the next click or shot.
    void turn_aim(double angle);
    /// Does nothing unless the phase is `aiming`, like the next.
    void shoot(Workbench& bench);
    const Forecast& forecast(Workbench& bench);

    void update(Workbench& bench) override;
    void cancel() override;
    void draw(Workbench& bench, draw::Pen& pen) override;
    Scoreboard scoreboard(Workbench& bench) const override;

    void hover(Workbench& bench, Pointer pointer) override;
    void press(Workbench& bench, Pointer pointer) override;
    void drag(Workbench& bench, Pointer pointer) override;
    void release(Workbench& bench, Pointer pointer) override;
    void preview(Workbench& bench, Vec2 pixel, draw::Pen& pen) const override;

private:
    struct Pull {
        Vec2 from{};
        double power_before = 0;
        bool moved = false;
    };

    void aim_at(Workbench& bench, Vec2 pixel);

    Shot shot_;
    bool aim_is_fixed_ = false;
    std::optional<Pull> pull_;
    Forecast forecast_;
    Shot forecast_shot_;
    std::uint64_t forecast_revision_ = 0;
};

} // namespace carom::view
