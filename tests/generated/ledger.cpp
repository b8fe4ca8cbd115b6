#include "generated/ledger.hpp"

#include <sstream>

namespace carom::test {
namespace {

constexpr double round_off = 1e-9;
/// What lasting contacts may lose or gain in five seconds.
constexpr double drift = 0.002;
/// Radii. A resting pair may overlap by this, and is lifted out of more.
constexpr double settling = 0.005;
/// Lengths of a joint in a second. The docs give this as a limit. A lever can reach any speed.
constexpr double fastest_swing = 1000;

template <int D> bool moves(const ObstacleDef<D>& obstacle) {
    return obstacle.velocity != Vec<D>{} || obstacle.angular_velocity != Vec3{} ||
           obstacle.surface_velocity != Vec<D>{} || obstacle.oscillation;
}

template <int D> bool is_mounted(const ObstacleDef<D>& obstacle) {
    return obstacle.hinge || obstacle.slider;
}

template <int D> Vec<D> velocity_of(const ObstacleDef<D>& obstacle, Vec<D> point, double after) {
    if (after > obstacle.duration.value_or(after)) return {};
    const bool has_position = obstacle.points.empty() || obstacle.type == ObstacleType::lathe;
    const Vec<D> pivot =
        obstacle.pivot.value_or(has_position ? obstacle.position : obstacle.points[0]);
    const Vec<D> arm = point - pivot - obstacle.velocity * after;
    const Vec3 spin = obstacle.angular_velocity;
    if constexpr (D == 2) {
        return obstacle.velocity + Vec2{-arm.y, arm.x} * spin.z;
    } else {
        return obstacle.velocity + Vec3{spin.y * arm.z - spin.z * arm.y,
                                        spin.z * arm.x - spin.x * arm.z,
                                        spin.x * arm.y - spin.y * arm.x};
    }
}

template <int D>
Vec<D> shaking_velocity(const ObstacleDef<D>& obstacle, double time, double after) {
    if (!obstacle.oscillation || after > obstacle.duration.value_or(after)) return {};
    const auto [amplitude, period, phase] = *obstacle.oscillation;
    const double frequency = 2 * std::numbers::pi / period;
    return amplitude * (frequency * std::cos(frequency * time + phase));
}

std::string complaint(const char* what, double found, double booked, double slack) {
    std::ostringstream text;
    text.precision(12);
    text << what << ": it is " << found << ", and should be " << booked << " within " << slack;
    return text.str();
}

} // namespace

template <int D> void Ledger<D>::read(const World<D>& world) {
    definition_ = world.definition();
    for (const ObstacleId id : world.obstacles()) {
        obstacles_.resize(std::max<std::size_t>(obstacles_.size(), id.index + 1));
        obstacles_[id.index] = world.obstacle(id);
    }
    joints_.clear();
    for (const JointId id : world.joints()) joints_.push_back(world.joint(id));
    const double climbs = now_.climbs / 2;
    now_ = {.energy = world.energy()};
    for (const ObstacleId id : world.obstacles()) now_.borne += world.impulse_on(id);
    const std::array<double, 6> walls = world.collision_sums().wall_impulse;
    for (int axis = 0; axis < D; ++axis)
        now_.borne[axis] += walls.at(2 * axis + 1) - walls.at(2 * axis);
    for (const BallId id : world.balls()) {
        balls_.resize(std::max<std::size_t>(balls_.size(), id.index + 1));
        const BallDef<D>& ball = balls_[id.index] = world.ball(id);
        const Vec<D> weight =
            ball.pocketed ? Vec<D>{}
                          : definition_.gravity * (ball.mass * ball.gravity_scale) + ball.force;
        // The work of a lasting force is booked as that of gravity is.
        if (!ball.pocketed) now_.energy -= dot(ball.force, ball.position);
        const double rim = norm(ball.angular_velocity) * ball.radius;
        now_.kinetic +=
            ball.mass * (dot(ball.velocity, ball.velocity) + ball.inertia * rim * rim) / 2;
        now_.momentum += ball.velocity * ball.mass;
        now_.momenta += norm(ball.velocity) * ball.mass;
        now_.weight += weight;
        now_.weights += norm(weight);
        now_.heights += norm(weight) * (norm(ball.position) + ball.radius);
        now_.radii += ball.radius;
        now_.climbs += std::sqrt(norm(weight) * ball.mass * ball.radius) * norm(ball.velocity);
        now_.falls += std::sqrt(norm(weight) * ball.mass * ball.radius);
    }
    for (const ObstacleDef<D>& obstacle : definition_.obstacles) {
        if (obstacle.hinge)
            now_.kinetic += obstacle.hinge->inertia *
                            dot(obstacle.angular_velocity, obstacle.angular_velocity) / 2;
        if (obstacle.slider)
            now_.kinetic += obstacle.slider->mass * dot(obstacle.velocity, obstacle.velocity) / 2;
    }
    kinetic_scale_ = std::max({kinetic_scale_, now_.kinetic, std::abs(world.well_energy())});
    for (const JointId id : world.joints()) {
        const double stiffness = world.joint(id).stiffness;
        if (stiffness > 0)
            kinetic_scale_ =
                std::max(kinetic_scale_, std::pow(world.tension(id), 2) / (2 * stiffness));
    }
    momentum_scale_ = std::max(momentum_scale_, now_.momenta);
    now_.climbs = std::max(now_.climbs, climbs);
}

template <int D> void Ledger<D>::reopen(const World<D>& world) {
    std::erase_if(contacts_, [&](const Event<D>& begun) {
        const Thing& other = begun.other;
        return !world.contains(begun.ball) ||
               (other.kind == Kind::ball && !world.contains(other.ball)) ||
               (other.kind == Kind::obstacle && !world.contains(other.obstacle));
    });
    read(world);
    most_energy_ = least_energy_ = now_.energy;
    momentum_ = now_.momentum;
    whole_momentum_ = now_.momentum + now_.borne;
    // Easing an overlap lifts balls.
    may_gain_ = may_lose_ = is_squeezed_ = world.max_overlap() > settling;
    unsettled_ = !joints_.empty();
}

template <int D> auto Ledger<D>::terms_of(const Event<D>& event) const -> Terms {
    const BallDef<D>& ball = balls_[event.ball.index];
    Terms terms;
    const auto combine = [&](const auto& other) {
        const bool bounces = ball.restitution || other.restitution;
        terms.restitution =
            bounces ? std::min(ball.restitution.value_or(1), other.restitution.value_or(1))
                    : definition_.restitution;
        terms.friction = ball.friction || other.friction
                             ? std::max(ball.friction.value_or(0), other.friction.value_or(0))
                             : definition_.friction;
        const double falloff = ball.restitution_falloff || other.restitution_falloff
                                   ? std::max(ball.restitution_falloff.value_or(0),
                                              other.restitution_falloff.value_or(0))
                                   : definition_.restitution_falloff;
        for (const MaterialPair& pair : definition_.materials) {
            if (std::minmax(pair.a, pair.b) != std::minmax(ball.material, other.material)) continue;
            terms.restitution = pair.restitution.value_or(terms.restitution);
            terms.friction = pair.friction.value_or(terms.friction);
        }
        terms.restitution /= 1 + falloff * event.closing_speed;
        if (falloff > 0) terms.restitution = std::min(terms.restitution, 1 - 1e-15);
    };
    if (event.other.kind == Kind::ball) {
        combine(balls_[event.other.ball.index]);
    } else if (event.other.kind == Kind::wall) {
        combine(definition_.box.value_or(Box<D>{}));
        terms.is_hot = definition_.box && definition_.box->temperature;
    } else {
        const ObstacleDef<D>& obstacle = obstacles_[event.other.obstacle.index];
        combine(obstacle);
        terms.kick = obstacle.kick;
        terms.is_linked = obstacle.hinge || obstacle.slider;
        const double after = event.time - definition_.time;
        if (!terms.is_linked)
            terms.velocity = velocity_of(obstacle, event.point, after) +
                             shaking_velocity(obstacle, event.time, after);
        terms.drags = obstacle.surface_velocity != Vec<D>{};
        terms.is_hot = obstacle.temperature.has_value();
        terms.is_obscure = obstacle.oscillation && obstacle.angular_velocity != Vec3{};
    }
    for (const JointDef<D>& joint : joints_) {
        for (const BallId end : {event.ball, event.other.ball})
            terms.is_linked =
                terms.is_linked || (end != BallId{} && (joint.a == end || joint.b == end));
    }
    return terms;
}

template <int D> void Ledger<D>::book_hit(const Event<D>& event, bool alone) {
    const Terms terms = terms_of(event);
    const bool two_balls = event.other.kind == Kind::ball;
    const double other_yield = two_balls ? 1 / balls_[event.other.ball.index].mass : 0;
    const double closing = event.closing_speed;
    const double bounce = terms.restitution * closing;
    const double leaving = bounce + std::clamp(16 * terms.kick - bounce, 0.0, terms.kick);
    // Only the impulse tells how much of a mechanism the ball feels.
    const double mass = terms.is_linked ? event.impulse / (closing + leaving)
                                        : 1 / (1 / balls_[event.ball.index].mass + other_yield);
    kinetic_scale_ = std::max(kinetic_scale_, mass * closing * closing / 2);
    momentum_scale_ = std::max(momentum_scale_, event.impulse);
    if (!two_balls) momentum_ -= event.normal * event.impulse;

    const bool wraps = definition_.box && definition_.box->periodic != decltype(Box<D>::periodic){};
    const bool driven = terms.velocity != Vec<D>{} || terms.kick > 0;
    may_turn_ = may_turn_ || (terms.friction > 0 && !two_balls);
    may_lose_ = may_lose_ || terms.friction > 0;
    if (driven && (terms.friction > 0 || wraps || !alone)) may_gain_ = may_lose_ = true;
    if (terms.is_hot || terms.is_obscure) may_gain_ = may_lose_ = may_turn_ = true;
    // Of walls the world books only the push.
    may_leak_ =
        may_leak_ || (event.other.kind == Kind::wall && (terms.friction > 0 || terms.is_hot));
    may_gain_ = may_gain_ || (terms.drags && terms.friction > 0);
    if (!alone) {
        may_lose_ = may_lose_ || terms.restitution < 1;
        return;
    }
    const double work = -mass * (closing + leaving) * dot(terms.velocity, event.normal);
    const double change = mass * (leaving * leaving - closing * closing) / 2 + work;
    most_energy_ += change;
    least_energy_ += change;
}

// A lasting contact takes the last bounces of an inelastic pair, and none of an elastic one.
template <int D> void Ledger<D>::book_contact(const Event<D>& event) {
    const Terms terms = terms_of(event);
    may_lose_ = may_lose_ || terms.restitution < 1 || terms.friction > 0;
    may_turn_ = may_turn_ || event.other.kind != Kind::ball;
    may_lose_ = may_lose_ || terms.is_hot;
    may_leak_ = may_leak_ || (event.other.kind == Kind::wall && terms.friction > 0);
    if (event.other.kind != Kind::obstacle) return;
    const ObstacleDef<D>& obstacle = obstacles_[event.other.obstacle.index];
    const bool drives =
        obstacle.hinge || obstacle.slider ? obstacle.surface_velocity != Vec<D>{} : moves(obstacle);
    if (drives || obstacle.kick > 0) may_gain_ = may_lose_ = true;
}

template <int D> void Ledger<D>::book_forces(const World<D>& world) {
    const auto hinders = [this](bool does) {
        may_lose_ = may_lose_ || does;
        may_leak_ = may_leak_ || does;
    };
    const auto drives = [&](bool does) {
        hinders(does);
        may_gain_ = may_gain_ || does;
    };
    const bool wraps = definition_.box && definition_.box->periodic != decltype(Box<D>::periodic){};
    bool drags = definition_.drag + definition_.quadratic_drag > 0;
    hinders(definition_.deceleration + definition_.angular_drag > 0);
    may_leak_ = may_leak_ || !definition_.attractors.empty();
    // A pull towards the nearest image jumps from one to the next.
    drives(wraps && (!definition_.attractors.empty() ||
                     std::any_of(joints_.begin(), joints_.end(),
                                 [](const JointDef<D>& joint) { return joint.stiffness > 0; })));
    for (const BallId id : world.balls()) {
        const BallDef<D>& ball = balls_[id.index];
        drags = drags || ball.drag || ball.quadratic_drag;
        hinders(ball.deceleration || ball.angular_drag || ball.max_speed);
        drives(ball.torque != Vec3{} || world.steering(id) || (wraps && ball.force != Vec<D>{}));
    }
    for (const ObstacleDef<D>& obstacle : definition_.obstacles) {
        if (!obstacle.zone) continue;
        drags = true;
        drives(obstacle.zone->gravity || obstacle.zone->wind);
    }
    hinders(drags);
    drives(drags && definition_.wind != Vec<D>{});
}

template <int D> void Ledger<D>::book_mechanisms(const World<D>& world) {
    may_lose_ = may_lose_ || std::exchange(unsettled_, false);
    for (const JointDef<D>& joint : joints_) {
        may_leak_ = may_leak_ || joint.anchor;
        may_lose_ = may_lose_ || joint.damping > 0;
        if (norm(balls_[joint.a.index].velocity) > fastest_swing * *joint.length)
            may_gain_ = may_lose_ = true;
    }
    for (const Event<D>& event : world.events()) {
        if (event.type != EventType::taut) continue;
        // It may have gone since, with a ball that a pocket has removed.
        if (!world.contains(event.joint)) {
            may_lose_ = true;
            continue;
        }
        // A rope that holds on does not bounce.
        const double bounce = world.joint(event.joint).restitution;
        most_energy_ -= event.impulse * event.closing_speed * (1 - bounce) / 2;
        least_energy_ -= event.impulse * event.closing_speed * (bounce == 1 ? 0 : 0.5);
        kinetic_scale_ = std::max(kinetic_scale_, event.impulse * event.closing_speed / 2);
    }
    for (const ObstacleDef<D>& obstacle : definition_.obstacles) {
        const auto book = [this](const auto& mount) {
            if (!mount) return;
            may_lose_ = may_lose_ || mount->damping > 0 || mount->limits || mount->motor;
            may_gain_ = may_gain_ || (mount->motor && mount->motor->speed != 0);
        };
        book(obstacle.hinge);
        book(obstacle.slider);
    }
}

// A trial has one source at most.
template <int D> void Ledger<D>::book_pour(const Event<D>& event, double time_left) {
    const BallDef<D>& ball = definition_.sources.at(0).ball;
    balls_.resize(std::max<std::size_t>(balls_.size(), event.ball.index + 1));
    balls_[event.ball.index] = ball;
    const double energy =
        ball.mass * (dot(ball.velocity, ball.velocity) / 2 - dot(definition_.gravity, event.point));
    most_energy_ += energy;
    least_energy_ += energy;
    const Vec<D> momentum = (ball.velocity + definition_.gravity * time_left) * ball.mass;
    momentum_ += momentum;
    whole_momentum_ += momentum;
    if (definition_.well || !definition_.attractors.empty()) may_gain_ = may_lose_ = true;
}

template <int D> void Ledger<D>::book_heat() {
    if (definition_.thermostat) may_gain_ = may_lose_ = may_leak_ = true;
    if (!definition_.box || definition_.box->shear_rate == 0) return;
    // Each lap changes the momentum along x, and only that.
    may_gain_ = may_lose_ = true;
    momentum_.x = now_.momentum.x;
    whole_momentum_.x = now_.momentum.x + now_.borne.x;
}

template <int D> void Ledger<D>::book_interval(const World<D>& world) {
    const std::span<const Event<D>> events = world.events();
    const double duration = world.time() - definition_.time;
    bool lasts = !contacts_.empty();
    for (const Event<D>& contact : contacts_) book_contact(contact);
    for (std::size_t i = 0; i < events.size(); ++i) {
        const Event<D>& event = events[i];
        if (event.type == EventType::hit) {
            book_hit(event, (i == 0 || events[i - 1].time != event.time) &&
                                (i + 1 == events.size() || events[i + 1].time != event.time));
        } else if (event.type == EventType::contact_begin) {
            book_contact(contacts_.emplace_back(event));
            lasts = true;
        } else if (event.type == EventType::contact_end) {
            std::erase_if(contacts_, [&](const Event<D>& begun) {
                return begun.ball == event.ball && begun.other == event.other;
            });
        } else if (event.type == EventType::pour) {
            book_pour(event, world.time() - event.time);
        } else if (event.type == EventType::pocket || event.type == EventType::jam) {
            may_gain_ = may_lose_ = may_leak_ = true;
            if (balls_[event.ball.index].growth > 0) outgrown_.push_back(event.ball);
        }
    }
    // A ball that has grown until it filled a gap is wedged there, and loses its motion across it.
    may_lose_ = may_lose_ || !outgrown_.empty();
    std::erase_if(outgrown_, [&](BallId ball) {
        return std::none_of(contacts_.begin(), contacts_.end(),
                            [&](const Event<D>& begun) { return begun.ball == ball; });
    });
    book_forces(world);
    book_mechanisms(world);
    // Curved legs and mechanisms have the errors of ticks.
    lasts = lasts || !joints_.empty() || !definition_.attractors.empty() ||
            std::any_of(definition_.obstacles.begin(), definition_.obstacles.end(), is_mounted<D>);
    if (lasts) lasted_ += std::max(duration, round_off);
    // The hits of a pair that is about to rest are not all as its restitution asks.
    if (lasts && may_lose_) most_energy_ = std::max(most_energy_, now_.energy);
    momentum_ += now_.weight * duration;
    whole_momentum_ += now_.weight * duration;
    if (definition_.cloth) may_lose_ = may_leak_ = true;
    if (definition_.cloth) most_energy_ = std::max(most_energy_, now_.energy);
    for (const BallId id : world.balls()) {
        const BallDef<D>& ball = balls_[id.index];
        if (ball.growth != 0) may_gain_ = may_lose_ = is_squeezed_ = true;
        may_turn_ = may_turn_ || (ball.asleep && !ball.pocketed);
    }
}

template <int D> std::optional<std::string> Ledger<D>::balance(const World<D>& world) {
    book_interval(world);
    read(world);
    book_heat();
    may_turn_ = may_turn_ || may_leak_;
    const double share = round_off + (lasted_ > 0 ? drift * std::max(lasted_ / 5, 1.0) : 0);
    const double energy_slack =
        share * kinetic_scale_ + round_off * (now_.heights + std::abs(now_.energy)) +
        (lasted_ > 0 ? settling * now_.weights * now_.radii * std::max(lasted_ / 5, 1.0) : 0);
    // In a tick that absorbs an impact, a velocity may be off by half a tick of gravity.
    const double momentum_slack =
        share * momentum_scale_ + round_off * now_.weights + (lasted_ > 0 ? 0.05 * now_.falls : 0);
    double lag = lasted_ > 0 && may_lose_ ? 0.05 * now_.climbs : 0;
    // On cloth, a ball on a spring reports the velocity of the middle of its tick.
    if (definition_.cloth && !joints_.empty()) lag += 0.02 * (now_.energy - world.well_energy());
    if (!may_gain_ && !(now_.energy <= most_energy_ + energy_slack + lag))
        return complaint("energy gained", now_.energy, most_energy_, energy_slack);
    if (!may_lose_ && !(now_.energy >= least_energy_ - energy_slack))
        return complaint("energy lost", now_.energy, least_energy_, energy_slack);
    if (!may_turn_ && !(norm(now_.momentum - momentum_) <= momentum_slack))
        return complaint("momentum astray", norm(now_.momentum - momentum_), 0, momentum_slack);
    const double unborne = norm(now_.momentum + now_.borne -
                                std::exchange(whole_momentum_, now_.momentum + now_.borne));
    const double lead = lasted_ > 0 ? 0.1 * now_.falls + 0.02 * momentum_scale_ : 0;
    is_squeezed_ = is_squeezed_ || (lasted_ > 0 && world.max_overlap() > settling);
    if (!may_leak_ && !is_squeezed_ &&
        !(unborne <= momentum_slack + round_off * norm(now_.borne) + lead))
        return complaint("impulse unbooked", unborne, 0, momentum_slack + lead);

    if (may_gain_ || may_lose_) most_energy_ = least_energy_ = now_.energy;
    if (may_turn_) momentum_ = now_.momentum;
    may_turn_ = may_leak_ = false;
    may_gain_ = may_lose_ = is_squeezed_ = lasted_ > 0 && world.max_overlap() > settling;
    return std::nullopt;
}

template class Ledger<2>;
template class Ledger<3>;

} // namespace carom::test
