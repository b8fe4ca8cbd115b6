#include "solver/precise_solver.hpp"

#include "core/tolerances.hpp"

namespace carom::detail {
namespace {

using Action = PreciseSolver::Action;

Action operator+(const Action& a, const Action& b) {
    return {a.push + b.push, a.slip + b.slip, a.roll + b.roll};
}
Action operator*(const Action& a, double factor) {
    return {a.push * factor, a.slip * factor, a.roll * factor};
}
Action operator*(const Action& a, const std::array<double, 3>& factors) {
    return {a.push * factors[0], a.slip * factors[1], a.roll * factors[2]};
}
double inner(const Action& a, const Action& b) {
    return a.push * b.push + dot(a.slip, b.slip) + dot(a.roll, b.roll);
}

Vec3 limited(Vec3 value, double limit) {
    return squared(value) > squared(limit) ? value * (limit / length(value)) : value;
}

} // namespace

inline Action PreciseSolver::rates(std::size_t contact, const std::vector<Motion>& motions) const {
    const Contact& own = contacts[contact];
    const Motion& a = motions[own.a];
    Motion b = motions[own.b];
    if (own.lever != no_index) {
        const auto& [mount, motion] = levers[own.lever];
        b.velocity += motion.velocity * motions[mount].velocity.x;
        b.rim += motion.rim * motions[mount].velocity.x;
    }
    const Vec3 relative = b.velocity - a.velocity;
    const double opening = dot(relative, own.normal);
    if (own.friction == 0) return {opening};
    return {opening, relative - own.normal * opening - cross(a.rim + b.rim, own.normal),
            b.rim * unknowns_[contact].lever_b - a.rim * unknowns_[contact].lever_a};
}

inline void PreciseSolver::apply(std::size_t contact, const Action& impulse,
                                 std::vector<Motion>& motions) const {
    const Contact& own = contacts[contact];
    const Unknown& unknown = unknowns_[contact];
    const Vec3 force = own.normal * impulse.push + impulse.slip;
    motions[own.a].velocity -= force * unknown.yield_a;
    motions[own.b].velocity += force * unknown.yield_b;
    if (own.lever != no_index) {
        const auto& [mount, motion] = levers[own.lever];
        const Vec3 twist = impulse.roll * unknown.lever_b - cross(own.normal, impulse.slip);
        motions[mount].velocity.x +=
            (dot(force, motion.velocity) + dot(twist, motion.rim)) * linkage.yields[mount];
    }
    if (own.friction == 0) return;
    const Vec3 torque = cross(own.normal, impulse.slip);
    motions[own.a].rim -= (torque + impulse.roll * unknown.lever_a) * unknown.turn_a;
    motions[own.b].rim += (impulse.roll * unknown.lever_b - torque) * unknown.turn_b;
}

// Doubles can't hold a ball up on one that is too much lighter, and with great friction there may
// be no solution to find. The lightest balls then count as heavier, which the others hardly feel.
bool PreciseSolver::solve(double rolling_resistance, bool closes) {
    double lightest = 0;
    double heaviest = never;
    for (const Ball& ball : balls) {
        lightest = std::max(lightest, ball.inverse_mass);
        if (ball.inverse_mass > 0) heaviest = std::min(heaviest, ball.inverse_mass);
    }
    most_impulse_ = tolerance::precise_impulse * static_cast<double>(balls.size()) / heaviest;
    first_impulses_.clear();
    for (const Linkage::Row& row : linkage.rows) first_impulses_.push_back(row.impulse);
    double error = converge(lightest, rolling_resistance);
    // A crush leaves an approach, but none faster than the speeds that there were.
    const auto has_failed = [&] {
        return error > (closes && is_crushed() ? 1 : tolerance::rough_change);
    };
    for (const double ratio : {tolerance::precise_ratio, tolerance::float_ratio}) {
        if (has_failed() && heaviest < lightest / ratio)
            error = converge(heaviest * ratio, rolling_resistance);
    }
    // Without friction there is always a solution, and a wedge that all but locks must not stall.
    if (has_failed() && !contacts.empty() && contacts.size() <= tolerance::precise_when_calm) {
        for (Contact& contact : contacts) contact.friction = contact.change.push = 0;
        error = converge(std::min(lightest, heaviest * tolerance::precise_ratio), 0);
    }
    give_results();
    return error == 0;
}

void PreciseSolver::only_sweep(double rolling_resistance, int sweeps, double change) {
    prepare(never, rolling_resistance);
    while (sweep() > change && --sweeps > 0) continue;
    give_results();
}

void PreciseSolver::give_results() {
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        contacts[i].impulse = unknowns_[i].impulse.push;
        contacts[i].mass = unknowns_[i].pair_mass;
        contacts[i].change = unknowns_[i].impulse * (1 / unknowns_[i].pair_mass);
    }
}

bool PreciseSolver::is_crushed() const {
    return std::any_of(unknowns_.begin(), unknowns_.end(),
                       [&](const Unknown& own) { return own.impulse.push >= most_impulse_; });
}

void PreciseSolver::prepare(double most_yield, double rolling_resistance) {
    motions_.resize(balls.size());
    for (std::size_t i = 0; i < balls.size(); ++i) motions_[i] = balls[i].motion;
    if (!linkage.rows.empty() || !levers.empty()) {
        linkage.yields.clear();
        for (const Ball& ball : balls)
            linkage.yields.push_back(std::min(ball.inverse_mass, most_yield));
        linkage.begin(motions_);
    }
    unknowns_.resize(contacts.size());
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact& contact = contacts[i];
        const Ball& a = balls[contact.a];
        const Ball& b = balls[contact.b];
        Unknown& own = unknowns_[i];
        own.yield_a = std::min(a.inverse_mass, most_yield);
        own.yield_b = std::min(b.inverse_mass, most_yield);
        own.masses = {1 / (own.yield_a + own.yield_b), 0, 0};
        own.pair_mass = own.masses[0];
        own.impulse = {contact.change.push * own.masses[0]};
        if (contact.friction > 0) {
            const double smaller_radius = 1 / std::max(a.inverse_radius, b.inverse_radius);
            own.turn_a = own.yield_a * a.inverse_inertia;
            own.turn_b = own.yield_b * b.inverse_inertia;
            own.lever_a = a.inverse_radius * smaller_radius;
            own.lever_b = b.inverse_radius * smaller_radius;
            own.rolling = rolling_resistance;
            own.masses[1] = 1 / (own.yield_a + own.yield_b + own.turn_a + own.turn_b);
            own.masses[2] =
                1 / (own.turn_a * squared(own.lever_a) + own.turn_b * squared(own.lever_b));
            own.impulse = contact.change * own.masses[0];
            own.impulse.slip -= contact.normal * dot(own.impulse.slip, contact.normal);
        }
        if (contact.lever != no_index) add_mount(i);
        apply(i, own.impulse, motions_);
    }
}

// For friction it takes the most that the mount can give, in any direction.
void PreciseSolver::add_mount(std::size_t contact) {
    const Contact& own = contacts[contact];
    const auto& [mount, motion] = levers[own.lever];
    const Vec3 rubbing = motion.velocity - cross(motion.rim, own.normal);
    const double push = dot(motion.velocity, own.normal);
    const std::array gives{squared(push), squared(rubbing - own.normal * push),
                           squared(motion.rim * unknowns_[contact].lever_b)};
    for (std::size_t part = 0; part < gives.size(); ++part) {
        double& mass = unknowns_[contact].masses[part];
        mass /= 1 + mass * gives[part] * linkage.yields[mount];
    }
}

void PreciseSolver::keep_best() {
    best_motions_ = motions_;
    for (Unknown& own : unknowns_) own.best = own.impulse;
    best_impulses_.clear();
    for (const Linkage::Row& row : linkage.rows) best_impulses_.push_back(row.impulse);
}

double PreciseSolver::converge(double most_yield, double rolling_resistance) {
    for (std::size_t i = 0; i < linkage.rows.size(); ++i)
        linkage.rows[i].impulse = first_impulses_[i];
    prepare(most_yield, rolling_resistance);
    double least_change = never;
    double previous = never;
    int slow_rounds = 0;
    for (int passes = 0;; passes += 3) {
        sweep();
        const double change = sweep();
        double motion = 0;
        double load = 1;
        for (const Motion& own : motions_)
            motion = std::max({motion, squared(own.velocity), squared(own.rim)});
        for (const Unknown& own : unknowns_)
            load = std::max(load, own.impulse.push / own.masses[0]);
        const double round_off =
            tolerance::long_round_off * std::clamp(load, 256.0, tolerance::precise_ratio);
        const double enough =
            std::max(tolerance::precise_change * std::min(std::sqrt(motion), 1.0), round_off);
        if (change <= enough) return 0;
        if (change < least_change || passes == 0) {
            least_change = change;
            keep_best();
        }
        if (passes > 0 && is_crushed()) return change;
        if (passes >= most_passes || contacts.empty()) break;
        // Friction that locks a wedge grows with the push, which a step that holds it fixed can't
        // see.
        slow_rounds = change > previous * tolerance::losing ? slow_rounds + 1 : 0;
        previous = change;
        const bool sticks = slow_rounds > 0 && slow_rounds % 4 == 0;
        passes += descend(std::max(enough / 2, change * tolerance::still_speed),
                          most_passes - passes, sticks);
    }
    motions_ = best_motions_;
    for (Unknown& own : unknowns_) own.impulse = own.best;
    for (std::size_t i = 0; i < linkage.rows.size(); ++i)
        linkage.rows[i].impulse = best_impulses_[i];
    return least_change;
}

double PreciseSolver::sweep() {
    double largest = 0;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact& contact = contacts[i];
        Unknown& own = unknowns_[i];
        Action& impulse = own.impulse;
        const double lacking = contact.least_opening - rates(i, motions_).push;
        const double push = std::max(lacking * own.masses[0], -impulse.push);
        apply(i, {push}, motions_);
        impulse.push += push;
        largest = std::max(largest, squared(push / own.masses[0]));
        if (contact.friction == 0) continue;

        const Vec3 roll = limited(impulse.roll - rates(i, motions_).roll * own.masses[2],
                                  own.rolling * impulse.push);
        apply(i, {.roll = roll - impulse.roll}, motions_);
        const Vec3 slip =
            limited(impulse.slip - (rates(i, motions_).slip + contact.drift) * own.masses[1],
                    contact.friction * impulse.push);
        apply(i, {.slip = slip - impulse.slip}, motions_);
        largest = std::max({largest, squared((roll - impulse.roll) * (1 / own.masses[2])),
                            squared((slip - impulse.slip) * (1 / own.masses[1]))});
        impulse.roll = roll;
        impulse.slip = slip;
    }
    if (linkage.rows.empty()) return std::sqrt(largest);
    const double linked = linkage.solve(motions_);
    return std::max(std::sqrt(largest), linked > tolerance::joint_change ? linked : 0);
}

// The excess over a bound of friction is convex along a step, so its chord is safe.
PreciseSolver::Stride PreciseSolver::longest_step(double step, bool sticks) const {
    Stride stride{step};
    const auto end_at = [&](double length, std::size_t contact, int part) {
        if (length < stride.length) stride = {length, contact, part};
    };
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const double push = unknowns_[i].impulse.push;
        const double rate = unknowns_[i].direction.push;
        if (rate < 0) end_at(push / -rate, i, 0);
        if (rate > 0) end_at(std::max(most_impulse_ - push, 0.0) / rate, i, 0);
    }
    const double whole = stride.length;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Unknown& own = unknowns_[i];
        const Action& from = own.impulse;
        const Action to = from + own.direction * whole;
        const auto stay_within = [&](Vec3 before, Vec3 after, double coefficient, int part) {
            if (own.free_masses[part] == 0 || squared(after) <= squared(coefficient * to.push))
                return;
            const double spare = std::max(coefficient * from.push - length(before), 0.0);
            const double excess = length(after) - coefficient * to.push;
            if (excess > 0) end_at(whole * spare / (spare + excess), i, part);
        };
        if (!sticks) stay_within(from.slip, to.slip, contacts[i].friction, 1);
        stay_within(from.roll, to.roll, own.rolling, 2);
    }
    return stride;
}

// Over the impulses that lie within their bounds. One that reaches its bound stays there.
int PreciseSolver::descend(double enough, int most_steps, bool sticks) {
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        Unknown& own = unknowns_[i];
        const Action& impulse = own.impulse;
        const double within = impulse.push * (1 - tolerance::precise_change);
        const bool grips = (sticks && impulse.push > 0) ||
                           squared(impulse.slip) < squared(contacts[i].friction * within);
        const bool holds = squared(impulse.roll) < squared(own.rolling * within);
        own.free_masses = {impulse.push > 0 ? own.masses[0] : 0, grips ? own.masses[1] : 0,
                           holds ? own.masses[2] : 0};
        own.residual =
            Action{contacts[i].least_opening, -contacts[i].drift} + rates(i, motions_) * -1;
        own.direction = {};
    }
    double previous = never;
    for (int steps = 0; steps < most_steps; ++steps) {
        double size = 0;
        double largest = 0;
        for (const Unknown& own : unknowns_) {
            const Action wanted = own.residual * own.free_masses;
            size += inner(wanted, own.residual);
            const Action change = wanted * (1 / own.masses[0]);
            largest = std::max(largest, inner(change, change));
        }
        if (largest <= squared(enough) || !(size > 0)) return steps;
        trial_.assign(balls.size(), {});
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            Unknown& own = unknowns_[i];
            own.direction = own.residual * own.free_masses + own.direction * (size / previous);
            apply(i, own.direction, trial_);
        }
        if (!linkage.rows.empty()) linkage.project(trial_);
        previous = size;
        double curvature = 0;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            unknowns_[i].response = rates(i, trial_);
            curvature += inner(unknowns_[i].response, unknowns_[i].direction);
        }
        const double best = curvature > 0 ? size / curvature : never;
        const Stride stride = longest_step(std::min(best, 1 / tolerance::round_off_speed), sticks);
        const double step = stride.length;
        for (Unknown& own : unknowns_) {
            own.impulse = own.impulse + own.direction * step;
            own.impulse.push = std::max(own.impulse.push, 0.0);
            own.residual = own.residual + own.response * -step;
        }
        if (!linkage.rows.empty()) linkage.follow(step);
        for (std::size_t i = 0; i < balls.size(); ++i) {
            motions_[i].velocity += trial_[i].velocity * step;
            motions_[i].rim += trial_[i].rim * step;
        }
        if (step == best) continue;
        if (stride.part < 0) return steps + 1;
        unknowns_[stride.contact].free_masses[stride.part] = 0;
        previous = never;
    }
    return most_steps;
}

} // namespace carom::detail
