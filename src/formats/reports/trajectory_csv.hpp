// A row for each ball in each frame.
#pragma once

#include "scene/scene_view.hpp"
#include "text/row.hpp"

namespace carom::formats {

template <int D> void write_trajectory_header(std::ostream& out) {
    out << (D == 2 ? "time,id,x,y,vx,vy\n" : "time,id,x,y,z,vx,vy,vz\n");
}

template <int D>
void write_trajectory_frame(std::ostream& out, const LiveScene<D>& scene, Positions positions) {
    const World<D>& world = scene.world();
    CsvRow row;
    for (const BallId ball : world.balls()) {
        row.number(world.time()).index(ball.index);
        const bool unwraps = positions == Positions::unwrapped;
        row.vector(unwraps ? world.unwrapped_position(ball) : world.position(ball), D);
        row.vector(world.velocity(ball), D).end(out);
    }
}

} // namespace carom::formats
