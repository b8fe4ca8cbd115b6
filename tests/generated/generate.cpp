#include "generated/trial.hpp"

#include "support/levels.hpp"

namespace carom::test {
namespace {

/// Makes a scene in a room of 10 by 10 around the origin.
template <int D> class Generator {
public:
    explicit Generator(std::uint64_t seed) : random_(seed) {}

    Trial<D> make() {
        trial_.duration =
            random_.chance(0.3) ? random_.log_between(10, 300) : random_.between(1, 10);
        choose_laws();
        build_room();
        for (int count = some(4); count > 0; --count) world().obstacles.push_back(obstacle());
        add_balls();
        for (double time = 0; random_.chance(0.45);) {
            time += random_.log_between(0.01, 2);
            if (time < trial_.duration) trial_.edits.push_back(edit(time));
        }
        return trial_;
    }

private:
    static constexpr double half = 5;

    WorldDef<D>& world() { return trial_.world; }
    bool is_table() { return world().cloth || world().deceleration > 0; }
    bool wraps() { return world().box && world().box->periodic != decltype(Box<D>::periodic){}; }
    int some(int most) { return static_cast<int>(random_.between(0, most + 1)); }
    Vec<D> point(double reach = half) {
        Vec<D> place;
        for (int axis = 0; axis < D; ++axis) place[axis] = random_.between(-reach, reach);
        return place;
    }
    Vec<D> velocity(double slowest, double fastest) {
        return random_.template direction<D>() * random_.log_between(slowest, fastest);
    }
    Vec3 spin(double slowest, double fastest) {
        const Vec3 axis =
            D == 2 ? Vec3{0, 0, random_.chance(0.5) ? 1.0 : -1.0} : random_.template direction<3>();
        return axis * random_.log_between(slowest, fastest);
    }
    double restitution() {
        if (random_.chance(0.15)) return 0;
        return random_.chance(0.2) ? 1 - random_.log_between(1e-4, 0.1) : random_.between(0, 0.9);
    }
    static Vec<D> along(double x, double y) {
        Vec<D> vector;
        vector.x = x;
        vector.y = y;
        return vector;
    }

    void choose_laws() {
        lossless_ = random_.chance(0.25);
        driven_ = random_.chance(0.45);
        if (!lossless_) {
            world().restitution = random_.chance(0.1) ? 1 : restitution();
            if (random_.chance(0.6)) world().friction = random_.log_between(0.02, 2);
            if (random_.chance(0.15)) world().rolling_resistance = random_.between(0, 0.2);
            if (random_.chance(0.1)) world().materials.push_back({0, 1, restitution(), 0.3});
        }
        if (!lossless_ && random_.chance(0.2)) {
            if (D == 2 && random_.chance(0.5)) {
                world().cloth = ClothDef{};
            } else {
                world().deceleration = random_.log_between(0.1, 5);
            }
        } else if (random_.chance(0.8)) {
            world().gravity = random_.chance(0.7) ? along(0, -g) : velocity(0.1, 50);
        }
        if (!is_table() && random_.chance(0.15))
            world().timeline.push_back({random_.between(0, 3), velocity(1, 30)});
        world().rest.sleep = !random_.chance(0.1);
    }

    void build_room() {
        const double choice = random_.between(0, 1);
        if (choice < 0.15) {
            ObstacleDef<D> bowl{.type = ObstacleType::bowl, .radius = half};
            if (driven_ && random_.chance(0.5)) bowl.angular_velocity = spin(0.3, 30);
            return world().obstacles.push_back(bowl);
        }
        if (choice < 0.35 && D == 2) return world().obstacles.push_back(drum());
        if (choice < 0.35) return world().obstacles.push_back(vessel());
        if (choice < 0.45) return build_floor();
        if (choice < 0.5) return;
        Box<D> box;
        for (int axis = 0; axis < D; ++axis) {
            box.min[axis] = -half;
            box.max[axis] = half;
            box.periodic[axis] = random_.chance(0.1);
        }
        world().box = box;
    }

    /// A closed arc, lathe or mesh.
    ObstacleDef<D> vessel() {
        ObstacleDef<D> vessel{
            .type = ObstacleType::arc, .radius = 6, .angles = {0, 2 * std::numbers::pi}};
        if constexpr (D == 3) {
            vessel = lumpy_ball(7, 4 + some(12), random_);
            if (random_.chance(0.3)) vessel = as_exported(vessel, random_);
            if (random_.chance(0.4)) {
                vessel = {.type = ObstacleType::lathe,
                          .axis = random_.chance(0.5) ? along(0, 1) : velocity(1, 1),
                          .points = {along(0, -random_.between(4, 9)), along(6, -4), along(6, 6),
                                     along(0, 6)}};
            }
        }
        if (driven_ && random_.chance(0.5)) vessel.angular_velocity = spin(0.1, 10);
        return vessel;
    }

    ObstacleDef<D> drum() {
        if (random_.chance(0.15)) return vessel();
        ObstacleDef<D> drum{.type = ObstacleType::chain, .closed = true, .pivot = Vec<D>{}};
        const int corners = 3 + some(9);
        const bool regular = random_.chance(0.5);
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / corners;
            const double reach = regular ? half : random_.between(3, 6);
            drum.points.push_back(along(std::cos(angle), std::sin(angle)) * reach);
        }
        if (driven_) drum.angular_velocity = spin(0.3, 200);
        if (driven_ && random_.chance(0.3)) drum.duration = random_.between(0, 3);
        return drum;
    }

    /// A trough of planes, or tiles that overlap.
    void build_floor() {
        const bool tiled = D == 2 && random_.chance(0.5);
        for (const double side : {-1.0, 1.0}) {
            ObstacleDef<D> piece{.type = tiled ? ObstacleType::chain : ObstacleType::plane};
            if (tiled) {
                piece.points = {along(-side * random_.between(0, 1), -half),
                                along(side * 50, -half)};
            } else {
                piece.position = along(0, -half);
                piece.normal = along(side * random_.log_between(0.05, 3), 1);
            }
            world().obstacles.push_back(piece);
        }
    }

    ObstacleDef<D> solid() {
        ObstacleDef<D> solid{.position = point(), .radius = random_.log_between(0.05, 1.5)};
        if (random_.chance(0.5))
            return random_shape<D>(some(2), solid.position,
                                   random_.log_between(0.5, wraps() ? 1.5 : 4), random_);
        if (random_.chance(0.4)) return solid;
        solid.type = ObstacleType::chain;
        solid.radius = random_.chance(0.6) ? 0 : random_.between(0, 0.3);
        solid.closed = random_.chance(0.3);
        const Vec<D> arm = velocity(0.5, wraps() ? 1 : 4);
        const Vec<D> across = along(-arm.y, arm.x) * random_.between(0.1, 1);
        solid.points = {solid.position - arm, solid.position + arm};
        if (solid.closed || random_.chance(0.3))
            solid.points.push_back(solid.position + arm + across);
        if (solid.closed) solid.points.push_back(solid.position - arm + across);
        solid.pivot = std::exchange(solid.position, {});
        return solid;
    }

    ObstacleDef<D> obstacle() {
        if (random_.chance(0.05))
            return {.type = ObstacleType::pocket, .position = point(), .radius = 0.7};
        ObstacleDef<D> obstacle = solid();
        obstacle.sensor = random_.chance(0.12);
        if (!lossless_ && random_.chance(0.15)) obstacle.restitution = restitution();
        if (!lossless_ && random_.chance(0.15)) obstacle.friction = random_.between(0, 1);
        const ObstacleType type = obstacle.type;
        const bool has_front = type == ObstacleType::arc || type == ObstacleType::mesh ||
                               (type == ObstacleType::chain && D == 2);
        obstacle.one_way = has_front && !obstacle.sensor && random_.chance(0.15);
        if (!driven_ || random_.chance(0.3)) return obstacle;
        if (!obstacle.sensor && random_.chance(0.15)) obstacle.surface_velocity = velocity(0.1, 10);
        if (!obstacle.sensor && random_.chance(0.1)) obstacle.kick = random_.between(0, 3);
        if (random_.chance(0.6)) obstacle.velocity = velocity(0.1, 30);
        if (random_.chance(0.5)) obstacle.angular_velocity = spin(0.3, 50);
        if (random_.chance(0.6)) obstacle.duration = random_.log_between(0.05, 5);
        return obstacle;
    }

    BallDef<D> ball() {
        BallDef<D> ball{.position = point(half - 0.1),
                        .radius = random_.log_between(smallest_, largest_),
                        .mass = random_.log_between(1, heaviest_)};
        if (random_.chance(0.8)) ball.velocity = velocity(0.01, random_.chance(0.1) ? 300 : 10);
        if (random_.chance(0.2)) ball.angular_velocity = spin(0.1, 50);
        if (random_.chance(0.05)) ball.inertia = random_.between(0.1, 1);
        if (!lossless_ && random_.chance(0.1)) ball.restitution = restitution();
        if (random_.chance(0.1)) ball.material = 1;
        if (random_.chance(0.03)) ball.group = ball.mask = 2;
        if (!is_table() && random_.chance(0.05)) ball.gravity_scale = some(3) - 1;
        if (driven_ && random_.chance(0.05)) {
            ball.growth = random_.log_between(0.05, 2);
            ball.final_radius = ball.radius * random_.between(1.1, 4);
        }
        return ball;
    }

    void add_balls() {
        largest_ = random_.log_between(0.3, 1.8);
        smallest_ = random_.chance(0.4) ? largest_ : largest_ / random_.log_between(1, 30);
        // Elastic balls collide as often as the root of their ratio of masses.
        heaviest_ = random_.chance(0.3) ? random_.log_between(1, lossless_ ? 1e6 : 1e12) : 3;
        const auto count = static_cast<std::size_t>(random_.log_between(1, 40));
        World<D> placed(world());
        for (std::size_t tries = 0; tries < 20 * count && trial_.balls.size() < count; ++tries) {
            BallDef<D> next = ball();
            // Many are put down touching the floor or the one before, as a level's author would.
            if (world().box && random_.chance(0.2)) {
                next.position.y = next.radius - half;
                next.velocity.y = 0;
            } else if (!trial_.balls.empty() && random_.chance(0.2)) {
                const BallDef<D>& last = trial_.balls.back();
                next.position = last.position + along(last.radius + next.radius, 0);
            }
            if (!placed.overlapping(next.position, next.radius * (1 - 1e-9)).empty()) continue;
            placed.add_ball(next);
            trial_.balls.push_back(next);
        }
    }

    Edit<D> edit(double time) {
        Edit<D> edit{time,
                     static_cast<EditKind>(some(7)),
                     static_cast<std::size_t>(some(100)),
                     velocity(0.1, 30),
                     ball(),
                     solid()};
        if (edit.kind == EditKind::set_gravity && is_table()) edit.kind = EditKind::push;
        return edit;
    }

    Random random_;
    Trial<D> trial_;
    bool lossless_ = false;
    bool driven_ = false;
    double smallest_ = 0;
    double largest_ = 0;
    double heaviest_ = 0;
};

} // namespace

template <int D> Trial<D> generate(std::uint64_t seed) {
    Trial<D> trial = Generator<D>(seed).make();
    if (Random random(~seed); seed % 2 == 1) furnish(trial, random);
    if (Random random(seed << 32U); seed % 5 >= 3) enliven(trial, random);
    return trial;
}

template Trial<2> generate(std::uint64_t);
template Trial<3> generate(std::uint64_t);

} // namespace carom::test
