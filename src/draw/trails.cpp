#include "draw/trails.hpp"

namespace carom::draw {
namespace {

constexpr double marks_per_lifetime = 40;

void extend(Trails::Trail& trail, Trails::Mark now, double least_interval) {
    std::deque<Trails::Mark>& marks = trail.marks;
    while (!marks.empty() && marks.back().time > now.time) marks.pop_back();
    while (!marks.empty() && marks.front().time < now.time - trail.lifetime) marks.pop_front();
    if (marks.empty() || now.time - marks.back().time >= least_interval) marks.push_back(now);
}

} // namespace

void Trails::follow(const State& state, double pace) {
    const std::size_t stride = state.balls.size() / most_trails + 1;
    std::vector<Trail> kept;
    kept.reserve(2 * most_trails);
    std::size_t named = 0;
    auto old = trails_.begin();
    for (const Ball& ball : state.balls) {
        const bool watched = ball.named && ++named <= most_trails / 10;
        if (!watched && ball.id.index % stride != 0) continue;
        while (old != trails_.end() && old->ball.index < ball.id.index) ++old;
        const bool known = old != trails_.end() && old->ball == ball.id;
        Trail& trail = kept.emplace_back(known ? std::move(*old++) : Trail{ball.id});
        trail.lifetime = watched ? longest_lifetime(pace) : lifetime(pace);
        extend(trail, {state.time, ball.position}, lifetime(pace) / marks_per_lifetime);
    }
    trails_ = std::move(kept);
}

} // namespace carom::draw
