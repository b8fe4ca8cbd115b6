// Plays fixed scenes and prints their hashes, which must be the same on every platform.
//
// It is built as a game would be, without carom's floating-point flags. So its own arithmetic is on
// whole numbers and powers of two, where a fused multiply-add changes nothing.
#include <carom/carom.hpp>

#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <random>
#include <string>

namespace {

using namespace carom;

/// FNV-1a.
struct Digest {
    std::uint64_t value = 0xcbf29ce484222325;

    void add_word(std::uint64_t word) { value = (value ^ word) * 0x100000001b3; }
    void add(double number) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof bits);
        for (unsigned shift = 0; shift < 64; shift += 8) add_word(bits >> shift & 0xffU);
    }
    template <int D> void add(Vec<D> vector) {
        for (int axis = 0; axis < D; ++axis) add(vector[axis]);
    }
};

/// Multiples of 1/1024 in [-1, 1).
class Noise {
public:
    double next() { return static_cast<double>(bits_() % 2048) / 1024 - 1; }

private:
    std::minstd_rand bits_;
};

/// Plays a scene at 64 frames a second, with `script(world, frame)` before each. Half way, a second
/// world is loaded from a snapshot, and must end in the same state.
template <int D, class Script>
void play(const std::string& name, World<D> world, int frames, EventType needed, Script script) {
    Digest reports;
    Digest snapshot;
    World<D> resumed;
    std::size_t event_count = 0;
    EventType seen = EventType::none;
    for (int frame = 0; frame < frames; ++frame) {
        if (frame == frames / 2) {
            const auto bytes = world.save(name);
            for (const std::uint8_t byte : bytes) snapshot.add_word(byte);
            resumed = World<D>::load(bytes);
        }
        if (frame >= frames / 2) {
            script(resumed, frame);
            resumed.advance(1.0 / 64, {.record = EventType::all});
        }
        script(world, frame);
        world.advance(1.0 / 64, {.record = EventType::all});
        for (const Event<D>& event : world.events()) {
            ++event_count;
            seen = seen | event.type;
            reports.add_word(event.ball.index);
            for (double number : {event.time, event.impulse, event.closing_speed})
                reports.add(number);
            for (Vec<D> vector : {event.point, event.normal}) reports.add(vector);
        }
    }
    for (const Leg<D>& leg : world.preview(world.balls().front(), {.hits = 3, .duration = 0.5})) {
        reports.add(leg.time);
        reports.add(leg.position);
    }
    std::printf("%-8s state %016" PRIx64 "  snapshot %016" PRIx64 "  %5zu events %016" PRIx64 "\n",
                name.c_str(), world.hash(), snapshot.value, event_count, reports.value);
    if (resumed.hash() != world.hash()) throw Error(name + " goes on differently from a snapshot");
    if ((seen | needed) != seen) throw Error(name + " lacks events that it is there to cause");
}

template <int D> void play(const std::string& name, World<D> world, int frames, EventType needed) {
    play(name, std::move(world), frames, needed, [](World<D>&, int) {});
}

/// A box of `side` cells along each axis, with one ball in each.
template <int D> World<D> lattice(WorldDef<D> definition, int side, BallDef<D> ball, double speed) {
    if (!definition.box) definition.box.emplace();
    for (int axis = 0; axis < D; ++axis) definition.box->max[axis] = side;
    World<D> world(definition);
    Noise noise;
    const double radius = ball.radius;
    for (int i = 0; i < (D == 2 ? side * side : side * side * side); ++i) {
        for (int axis = 0, cell = i; axis < D; ++axis, cell /= side) {
            ball.position[axis] = cell % side + 0.5 + noise.next() / 16;
            ball.velocity[axis] = speed * noise.next();
        }
        ball.radius = radius + noise.next() / 16;
        ball.mass = 2 + noise.next();
        world.add_ball(ball);
    }
    return world;
}

template <int D> World<D> gas(int side) {
    return lattice<D>({.box = Box<D>{.periodic = {true}}}, side, {.radius = 0.3125}, 4);
}

template <int D> World<D> pile(int side) {
    WorldDef<D> definition{.restitution = 0.4, .friction = 0.3};
    definition.gravity.y = -9.81;
    return lattice<D>(definition, side, {.radius = 0.375}, 1);
}

void pinball() {
    constexpr auto chain = ObstacleType::chain;
    World2 table({.box = Box2{{-5, -3}, {5, 12}},
                  .gravity = {0, -9.81},
                  .restitution = 0.5,
                  .friction = 0.1});
    std::vector<ObstacleId> flippers;
    for (const int side : {-1, 1}) {
        const Vec2 pivot{2.5 * side, 1};
        table.add_obstacle({.type = chain, .radius = 0.15, .points = {{5 * side, 3}, pivot}});
        flippers.push_back(table.add_obstacle(
            {.type = chain, .radius = 0.15, .points = {pivot, {0.5 * side, 0}}}));
        table.add_obstacle({.position = {2 * side, 7}, .radius = 0.8, .kick = 4});
    }
    table.add_obstacle({.position = {0, 9}, .radius = 1, .sensor = true});
    const ObstacleId drain = table.add_obstacle(
        {.type = ObstacleType::plane, .position = {0, -2}, .normal = {0, 1}, .sensor = true});
    for (int i = 0; i < 4; ++i) table.add_ball({.position = {2.25 * i - 4, 11}, .radius = 0.25});

    const auto script = [&](World2& world, int frame) {
        const std::vector events(world.events().begin(), world.events().end());
        for (const Event2& event : events) {
            if (event.type != EventType::sensor_enter || event.other.obstacle != drain) continue;
            world.set_ball(event.ball,
                           {.position = {-4.5, 9}, .velocity = {3 + frame % 8, 4}, .radius = 0.25});
        }
        if (frame % 24 != 0) return;
        const double turn = frame % 48 == 0 ? 15 : -15;
        world.set_motion(flippers[0], {.angular_velocity = {0, 0, turn}, .duration = 0.06});
        world.set_motion(flippers[1], {.angular_velocity = {0, 0, -turn}, .duration = 0.06});
    };
    play("pinball", table, 1000,
         EventType::hit | EventType::contact_begin | EventType::sensor_enter |
             EventType::sensor_exit,
         script);
}

World2 cloth() {
    World2 table({.box = Box2{{0, 0}, {2, 1}},
                  .restitution = 0.9,
                  .friction = 0.2,
                  .cloth = ClothDef{.ball_throw = true, .cushion_height = 1.28}});
    table.add_ball({.position = {0.5, 0.49},
                    .velocity = {6, 0.1},
                    .radius = 0.03,
                    .angular_velocity = {20, -60, 40}});
    table.add_ball({.position = {1, 0.9}, .velocity = {1.5, 0}, .radius = 0.03});
    for (int row = 0; row < 4; ++row) {
        for (int i = 0; i <= row; ++i)
            table.add_ball(
                {.position = {1.5 + row / 16.0, 0.5 + (2 * i - row) / 32.0}, .radius = 0.03});
    }
    table.add_obstacle({.type = ObstacleType::pocket, .position = {2, 1}, .radius = 0.25});
    table.add_obstacle({.type = ObstacleType::pocket, .position = {2, 0}, .radius = 0.25});
    return table;
}

World2 pool_break() {
    World2 table(billiard_table(Billiards::pool));
    std::vector<BallDef2> rack = billiard_rack(Billiards::pool);
    rack[0] = struck(rack[0],
                     {.speed = 6, .direction = {1, 0.003}, .tip = {0.1, -0.2}, .elevation = 0.1});
    for (const BallDef2& ball : rack) table.add_ball(ball);
    return table;
}

} // namespace

int main() try {
    // A game's own copies of the headers' inline functions must not change the engine's bits.
    const double x = Noise().next();
    if (dot(Vec2{x, 2}, Vec2{3, 4}) != dot(Vec3{x, 2, 0}, Vec3{3, 4, 0})) return 1;

    const EventType resting = EventType::contact_begin | EventType::contact_end | EventType::sleep;
    play("gas-2d", gas<2>(12), 128, EventType::hit);
    play("gas-3d", gas<3>(5), 128, EventType::hit);
    play("pile-2d", pile<2>(7), 512, resting);
    play("pile-3d", pile<3>(3), 512, resting);
    pinball();
    play("growth", lattice<2>({}, 6, {.radius = 0.25, .growth = 0.1, .final_radius = 0.45}, 2), 192,
         EventType::hit);
    play("cloth", cloth(), 512, EventType::hit | EventType::pocket);
    play("break", pool_break(), 256, EventType::hit);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
