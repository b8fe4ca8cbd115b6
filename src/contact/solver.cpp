#include "contact/solver.hpp"

#include "motion/tolerances.hpp"

#include <algorithm>
#include <bit>

namespace carom::detail {
namespace {

/// Keeps the empty lanes of a block from dividing by zero.
constexpr float tiny = 1e-18F;

// In 2D a slip is a number along the normal turned a quarter anticlockwise, and a spin a number
// about z. In 3D both are vectors.
inline Pack<1> slip_of(const Pack<2>& normal, const Pack<2>& velocity, const Pack<1>& spins) {
    return {{normal[0] * velocity[1] - normal[1] * velocity[0] - spins[0]}};
}
inline Pack<3> slip_of(const Pack<3>& normal, const Pack<3>& velocity, const Pack<3>& spins) {
    return velocity - cross(spins, normal);
}
inline Pack<1> tangential(const Pack<2>& /*normal*/, const Pack<1>& slip) { return slip; }
inline Pack<3> tangential(const Pack<3>& normal, const Pack<3>& slip) {
    return slip - normal * dot(slip, normal);
}
inline Pack<2> force_of(const Pack<2>& normal, const Pack<1>& slip) {
    return {{Lanes() - normal[1] * slip[0], normal[0] * slip[0]}};
}
inline Pack<3> force_of(const Pack<3>& /*normal*/, const Pack<3>& slip) { return slip; }
inline Pack<1> torque_of(const Pack<2>& /*normal*/, const Pack<1>& slip) { return slip; }
inline Pack<3> torque_of(const Pack<3>& normal, const Pack<3>& slip) { return cross(normal, slip); }

inline Pack<1> limited(const Pack<1>& value, Lanes limit) {
    return {{max(min(value[0], limit), Lanes() - limit)}};
}
inline Pack<3> limited(const Pack<3>& value, Lanes limit) {
    return value * min(limit / max(sqrt(dot(value, value)), Lanes(tiny)), Lanes(1.0F));
}

inline std::array<Lanes, lane_count> columns_of(const Lanes* rows, std::size_t stride,
                                                const std::array<Index, lane_count>& balls) {
    return transposed(std::array{rows[balls[0] * stride], rows[balls[1] * stride],
                                 rows[balls[2] * stride], rows[balls[3] * stride]});
}

} // namespace

// Colours the contacts greedily, so that no two of a colour share a ball. A contact of a ball that
// has used up the colours gets a block to itself.
template <int D>
void Solver<D>::arrange(std::size_t balls, std::span<const SolverContact<D>> contacts) {
    constexpr Index colours = 64;
    std::array<Index, colours + 1> counts{};
    colours_of_ball_.assign(balls, 0);
    slots_.resize(contacts.size());
    Index used = 0;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        std::uint64_t& a = colours_of_ball_[contacts[i].a];
        std::uint64_t& b = colours_of_ball_[contacts[i].b];
        const std::uint64_t taken = a | b;
        const std::uint64_t colour = ~taken & (taken + 1);
        a |= colour;
        b |= colour;
        colours_of_ball_[0] = 0;
        slots_[i] = static_cast<Index>(std::countr_one(taken));
        used = std::max(used, slots_[i]);
        counts[slots_[i]] += slots_[i] == colours ? lane_count : 1;
    }
    block_count_ = 0;
    for (Index colour = 0; colour <= used; ++colour) {
        const Index blocks = (counts[colour] + lane_count - 1) / lane_count;
        counts[colour] = static_cast<Index>(block_count_) * lane_count;
        block_count_ += blocks;
    }
    for (Index& slot : slots_) {
        const Index colour = slot;
        slot = counts[colour];
        counts[colour] += colour == colours ? lane_count : 1;
    }
}

template <int D>
void Solver<D>::solve(std::span<SolverBall<D>> balls, std::span<SolverContact<D>> contacts,
                      SolverLimits limits) {
    run<false>(balls, contacts, 0, limits);
}

template <int D>
void Solver<D>::solve_with_friction(std::span<SolverBall<D>> balls,
                                    std::span<SolverContact<D>> contacts, float rolling_resistance,
                                    SolverLimits limits) {
    run<true>(balls, contacts, rolling_resistance, limits);
}

template <int D>
template <bool Rubs>
void Solver<D>::run(std::span<SolverBall<D>> balls, std::span<SolverContact<D>> contacts,
                    float rolling_resistance, SolverLimits limits) {
    load<Rubs>(balls, contacts);
    for (std::size_t block = 0; block < block_count_; ++block)
        prepare<Rubs>(block, rolling_resistance);
    earlier_rows_ = rows_;

    float beta = 0;
    float previous = 0;
    float gains = 0; // Sweeps in a row that have lowered the residual.
    for (int sweeps = 1;; ++sweeps) {
        const auto [weighted, largest] = sweep<Rubs>(Lanes(beta));
        const float change = std::max({largest[0], largest[1], largest[2], largest[3]});
        const float enough = sweeps < limits.sweeps ? limits.change : limits.rough_change;
        if (sweeps >= std::max(limits.sweeps, limits.rough_sweeps) || change <= enough * enough)
            break;
        const float residual = (weighted[0] + weighted[1]) + (weighted[2] + weighted[3]);
        gains = residual < previous ? gains + 1 : 0;
        beta = gains / (gains + 3);
        previous = residual;
        // Velocities are linear in the impulses, so they take the same leap.
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            Unknown<Lanes> row{rows_[i], earlier_rows_[i]};
            rows_[i] = row.leap(Lanes(beta));
            earlier_rows_[i] = row.earlier;
        }
    }
    store<Rubs>(balls, contacts);
}

template <int D>
template <bool Rubs>
void Solver<D>::load(std::span<const SolverBall<D>> balls,
                     std::span<const SolverContact<D>> contacts) {
    rows_.assign(balls.size() * rows_per_ball, Lanes());
    constants_.assign(balls.size(), Lanes());
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const SolverBall<D>& ball = balls[i];
        Lanes* row = &rows_[i * rows_per_ball];
        for (int axis = 0; axis < D; ++axis) row[0][axis] = ball.velocity[axis];
        for (int axis = 0; axis < spins; ++axis)
            row[D - 2][D == 2 ? 2 : axis] = ball.rim_velocity[axis];
        constants_[i][0] = ball.inverse_mass;
        constants_[i][1] = ball.inverse_inertia;
        constants_[i][2] = ball.inverse_radius;
    }

    blocks_.assign(block_count_, Block{});
    if constexpr (Rubs) rubs_.assign(block_count_, FrictionBlock{});
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const SolverContact<D>& contact = contacts[i];
        Block& block = blocks_[slots_[i] / lane_count];
        const auto lane = static_cast<int>(slots_[i] % lane_count);
        block.a[lane] = contact.a;
        block.b[lane] = contact.b;
        for (int axis = 0; axis < D; ++axis) block.normal[axis][lane] = contact.normal[axis];
        block.least_opening[lane] = contact.least_opening;
        block.push.value[lane] = contact.impulses.normal;
        if constexpr (Rubs) {
            FrictionBlock& rub = rubs_[slots_[i] / lane_count];
            rub.friction[lane] = contact.friction;
            for (int axis = 0; axis < spins; ++axis) {
                rub.slip.value[axis][lane] = contact.impulses.slip[axis];
                rub.roll.value[axis][lane] = contact.impulses.roll[axis];
            }
        }
    }
}

// Derives the block's masses, and applies its warm start.
template <int D>
template <bool Rubs>
void Solver<D>::prepare(std::size_t index, float rolling_resistance) {
    Block& block = blocks_[index];
    const auto [mass_a, inertia_a, radius_a, unused_a] = columns_of(constants_.data(), 1, block.a);
    const auto [mass_b, inertia_b, radius_b, unused_b] = columns_of(constants_.data(), 1, block.b);
    const Lanes one(1.0F);
    block.weight = one / max(mass_a + mass_b, Lanes(tiny));
    const auto share = [&](Lanes inverse_mass) {
        const Lanes least = min(inverse_mass * Lanes(1 / tiny), Lanes(tolerance::least_share));
        return max(inverse_mass * block.weight, least);
    };
    block.share_a = share(mass_a);
    block.share_b = share(mass_b);

    Side a = gather<Rubs>(block.a);
    Side b = gather<Rubs>(block.b);
    apply_push(block, block.push.value, a, b);
    if constexpr (Rubs) {
        FrictionBlock& rub = rubs_[index];
        rub.spin_a = block.share_a * inertia_a;
        rub.spin_b = block.share_b * inertia_b;
        rub.slip_mass = one / (one + rub.spin_a + rub.spin_b);
        const Lanes smaller_radius = one / max(max(radius_a, radius_b), Lanes(tiny));
        rub.lever_a = radius_a * smaller_radius;
        rub.lever_b = radius_b * smaller_radius;
        rub.roll_mass = one / max(rub.spin_a * rub.lever_a * rub.lever_a +
                                      rub.spin_b * rub.lever_b * rub.lever_b,
                                  Lanes(tiny));
        // Any friction at all turns rolling resistance on.
        rub.rolling = min(rub.friction * Lanes(1 / tiny), Lanes(rolling_resistance));
        rub.slip.value = tangential(block.normal, rub.slip.value);
        apply_roll(rub, rub.roll.value, a, b);
        apply_slip(block, rub, rub.slip.value, a, b);
    }
    scatter<Rubs>(block.a, a);
    scatter<Rubs>(block.b, b);
}

template <int D> template <bool Rubs> auto Solver<D>::sweep(Lanes beta) -> Change {
    Change total;
    for (std::size_t index = 0; index < block_count_; ++index) {
        Block& block = blocks_[index];
        Side a = gather<Rubs>(block.a);
        Side b = gather<Rubs>(block.b);

        const Lanes push = block.push.leap(beta);
        const Lanes opening = dot(b.velocity - a.velocity, block.normal);
        const Lanes pushed = max(push + block.least_opening - opening, Lanes());
        block.push.value = pushed;
        apply_push(block, pushed - push, a, b);
        Lanes change = (pushed - push) * (pushed - push);

        if constexpr (Rubs) {
            FrictionBlock& rub = rubs_[index];
            const Pack<spins> roll = rub.roll.leap(beta);
            const Pack<spins> rolling = b.spin * rub.lever_b - a.spin * rub.lever_a;
            rub.roll.value = limited(roll - rolling * rub.roll_mass, rub.rolling * pushed);
            const Pack<spins> roll_change = rub.roll.value - roll;
            apply_roll(rub, roll_change, a, b);

            const Pack<spins> slip = rub.slip.leap(beta);
            const Pack<spins> slipping =
                slip_of(block.normal, b.velocity - a.velocity, a.spin + b.spin);
            rub.slip.value = limited(tangential(block.normal, slip - slipping * rub.slip_mass),
                                     rub.friction * pushed);
            const Pack<spins> slip_change = rub.slip.value - slip;
            apply_slip(block, rub, slip_change, a, b);
            change = change + dot(roll_change, roll_change) + dot(slip_change, slip_change);
        }
        scatter<Rubs>(block.a, a);
        scatter<Rubs>(block.b, b);
        total.weighted = total.weighted + change * block.weight;
        total.largest = max(total.largest, change);
    }
    return total;
}

template <int D>
template <bool Rubs>
void Solver<D>::store(std::span<SolverBall<D>> balls, std::span<SolverContact<D>> contacts) const {
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const Lanes* row = &rows_[i * rows_per_ball];
        for (int axis = 0; axis < D; ++axis) balls[i].velocity[axis] = row[0][axis];
        for (int axis = 0; axis < spins && Rubs; ++axis) {
            balls[i].rim_velocity[axis] = row[D - 2][D == 2 ? 2 : axis];
        }
    }
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const std::size_t block = slots_[i] / lane_count;
        const auto lane = static_cast<int>(slots_[i] % lane_count);
        Impulses<D>& impulses = contacts[i].impulses;
        impulses = {blocks_[block].push.value[lane]};
        for (int axis = 0; axis < spins && Rubs; ++axis) {
            impulses.slip[axis] = rubs_[block].slip.value[axis][lane];
            impulses.roll[axis] = rubs_[block].roll.value[axis][lane];
        }
    }
}

template <int D>
template <bool Rubs>
inline auto Solver<D>::gather(const std::array<Index, lane_count>& balls) const -> Side {
    const auto first = columns_of(rows_.data(), rows_per_ball, balls);
    if constexpr (D == 2) {
        return {{{first[0], first[1]}}, {{first[2]}}};
    } else if constexpr (Rubs) {
        const auto second = columns_of(rows_.data() + 1, rows_per_ball, balls);
        return {{{first[0], first[1], first[2]}}, {{second[0], second[1], second[2]}}};
    } else {
        return {{{first[0], first[1], first[2]}}, {}};
    }
}

template <int D>
template <bool Rubs>
inline void Solver<D>::scatter(const std::array<Index, lane_count>& balls, const Side& side) {
    const std::array<Index, lane_count> places = balls;
    const auto put = [&places](Lanes* rows, Lanes x, Lanes y, Lanes z) {
        const auto values = transposed(std::array{x, y, z, Lanes()});
        for (int lane = 0; lane < lane_count; ++lane)
            rows[places[lane] * rows_per_ball] = values[lane];
    };
    if constexpr (D == 2) {
        put(rows_.data(), side.velocity[0], side.velocity[1], Rubs ? side.spin[0] : Lanes());
    } else {
        put(rows_.data(), side.velocity[0], side.velocity[1], side.velocity[2]);
        if constexpr (Rubs) put(rows_.data() + 1, side.spin[0], side.spin[1], side.spin[2]);
    }
}

template <int D>
inline void Solver<D>::apply_push(const Block& block, Lanes push, Side& a, Side& b) {
    a.velocity = a.velocity - block.normal * (push * block.share_a);
    b.velocity = b.velocity + block.normal * (push * block.share_b);
}

template <int D>
inline void Solver<D>::apply_roll(const FrictionBlock& rub, const Pack<spins>& roll, Side& a,
                                  Side& b) {
    a.spin = a.spin - roll * (rub.spin_a * rub.lever_a);
    b.spin = b.spin + roll * (rub.spin_b * rub.lever_b);
}

template <int D>
inline void Solver<D>::apply_slip(const Block& block, const FrictionBlock& rub,
                                  const Pack<spins>& slip, Side& a, Side& b) {
    const Pack<D> force = force_of(block.normal, slip);
    const Pack<spins> torque = torque_of(block.normal, slip);
    a.velocity = a.velocity - force * block.share_a;
    b.velocity = b.velocity + force * block.share_b;
    a.spin = a.spin - torque * rub.spin_a;
    b.spin = b.spin - torque * rub.spin_b;
}

template class Solver<2>;
template class Solver<3>;

} // namespace carom::detail
