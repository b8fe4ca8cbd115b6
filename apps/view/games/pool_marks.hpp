// What pool draws over the table.
#pragma once

#include "draw/pen.hpp"
#include "view/games/shot.hpp"

namespace carom::view {

/// It stands back with the power, and grows shorter as it is raised.
void draw_cue(draw::Pen& pen, const draw::Ball& ball, const Shot& shot);
void draw_forecast(draw::Pen& pen, const Forecast& forecast, const draw::Ball& cue_ball,
                   const draw::State& state);
/// A ball where it is going to be.
void draw_ghost(draw::Pen& pen, Vec3 place, const draw::Ball& ball);

} // namespace carom::view
