#include <carom/carom.hpp>

#include <cstdio>

int main() {
    carom::World2 world;
    const auto heavy = world.add_ball({.velocity = {4, 0}, .radius = 0.5, .mass = 3});
    const auto light = world.add_ball({.position = {3, 0}, .radius = 0.5});
    world.advance(1, {.record = carom::EventType::hit});
    for (const auto& hit : world.events()) std::printf("hit at %.3f, ", hit.time);
    std::printf("then %.3f and %.3f\n", world.velocity(heavy).x, world.velocity(light).x);
    try {
        world.add_ball({});
    } catch (const carom::Error&) {
        std::puts("a ball with no radius is refused");
    }
}
