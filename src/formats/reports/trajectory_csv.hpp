// A row for each ball in each frame.
#pragma once

#include "scene/live_scene.hpp"
#include "text/row.hpp"

namespace carom::formats {

template <int D> void write_trajectory_header(std::ostream& out) {
    out << (D == 2 ? "time,id,x,y,vx,vy\n" : "time,id,x,y,z,vx,vy,vz\n");
}

template <int D> void write_trajectory_frame(std::ostream& out, const LiveScene<D>& scene) {
    const World<D>& world = scene.world();
    CsvRow row;
    for (const BallId ball : world.balls()) {
        row.number(world.time()).index(ball.index);
        row.vector(world.position(ball), D).vector(world.velocity(ball), D).end(out);
    }
}

} // namespace carom::formats
