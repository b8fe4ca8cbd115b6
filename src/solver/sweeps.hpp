// The steps of projected Gauss-Seidel with Nesterov's momentum. `L` is the kind of lanes. Contacts
// that lie side by side share no ball, so its width changes no bit.
//
// sweeps_simd.cpp includes this once for each instruction set, each time in another namespace.
// Without Highway it is an ordinary header, and HWY_NAMESPACE an ordinary name.
#if defined(CAROM_SWEEPS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SWEEPS_HPP
#undef CAROM_SWEEPS_HPP
#else
#define CAROM_SWEEPS_HPP
#endif

#include "solver/blocks.hpp"

namespace carom::detail::HWY_NAMESPACE::in_solver {

/// A vector of N components in each lane.
template <class L, int N> struct Pack {
    PerAxis<L, N> axes;

    L& operator[](int axis) { return axes[axis]; }
    L operator[](int axis) const { return axes[axis]; }

    static Pack load(const PerAxis<Column, N>& columns, std::size_t lane) {
        Pack pack{};
        for (int axis = 0; axis < N; ++axis) pack[axis] = L::load(&columns[axis][lane]);
        return pack;
    }
    void store(PerAxis<Column, N>& columns, std::size_t lane) const {
        for (int axis = 0; axis < N; ++axis) axes[axis].store(&columns[axis][lane]);
    }
};

template <class L, int N> Pack<L, N> operator+(Pack<L, N> a, const Pack<L, N>& b) {
    for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] + b[axis];
    return a;
}
template <class L, int N> Pack<L, N> operator-(Pack<L, N> a, const Pack<L, N>& b) {
    for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] - b[axis];
    return a;
}
template <class L, int N> Pack<L, N> operator*(Pack<L, N> a, L factor) {
    for (int axis = 0; axis < N; ++axis) a[axis] = a[axis] * factor;
    return a;
}
template <class L, int N> L dot(const Pack<L, N>& a, const Pack<L, N>& b) {
    L sum = a[0] * b[0];
    for (int axis = 1; axis < N; ++axis) sum = sum + a[axis] * b[axis];
    return sum;
}
template <class L> Pack<L, 3> cross(const Pack<L, 3>& a, const Pack<L, 3>& b) {
    return {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}

template <class L, int D, Grip G> class Sweeps {
public:
    static SweepSteps<D> steps() { return {prepare, sweep, leap_rows}; }

private:
    static constexpr int spins = spin_axes<D>;
    /// Keeps the padding from dividing by zero.
    static constexpr float tiny = 1e-18F;

    // In 2D a slip is a number along the normal turned a quarter anticlockwise, and a spin a number
    // about z. In 3D both are vectors.
    using Vector = Pack<L, D>;
    using Spin = Pack<L, spins>;

    /// Where the next sweep starts.
    static L leap(const float* present, float* earlier, L beta) {
        const L value = L::load(present);
        const L next = value + (value - L::load(earlier)) * beta;
        value.store(earlier);
        return next;
    }

    static Spin limited(const Spin& value, L limit) {
        if constexpr (D == 2) {
            return {{max(min(value[0], limit), L::all(0) - limit)}};
        } else {
            return value * min(limit / max(sqrt(dot(value, value)), L::all(tiny)), L::all(1));
        }
    }

    /// The sum has four parts at any width, since its order decides its last bits.
    struct Tally {
        typename L::Four weighted;
        L largest;
    };

    /// As many contacts as there are lanes, and their balls.
    class Group {
    public:
        Group(const Problem<D>& problem, std::size_t slot)
            : problem_(problem), block_(problem.blocks[slot / block_size]),
              rub_(G == Grip::none ? nullptr : problem.rubs + slot / block_size),
              lane_(L::count == block_size ? 0 : slot % block_size),
              normal_(Vector::load(block_.normal, lane_)), a_(gather(&block_.a[lane_])),
              b_(gather(&block_.b[lane_])) {}

        /// Derives the masses, and applies the warm start.
        void prepare() {
            const auto of_a = L::template gather<3>(problem_.constants, &block_.a[lane_]);
            const auto of_b = L::template gather<3>(problem_.constants, &block_.b[lane_]);
            const L weight = L::all(1) / max(of_a[0] + of_b[0], L::all(tiny));
            put(block_.weight, weight);
            put(block_.share_a, of_a[0] * weight);
            put(block_.share_b, of_b[0] * weight);
            put(block_.earlier_push, get(block_.push));
            apply_push(get(block_.push));
            if constexpr (G == Grip::full) {
                prepare_spins(of_a, of_b);
                const Spin slip = tangential(Spin::load(rub_->slip, lane_));
                slip.store(rub_->slip, lane_);
                slip.store(rub_->earlier_slip, lane_);
                apply_slip(slip);
            }
            scatter();
        }

        /// A sweep calls these four in turn.
        void relax_push(L beta) {
            const L push = leap(&block_.push[lane_], &block_.earlier_push[lane_], beta);
            const L opening = dot(b_.velocity - a_.velocity, normal_);
            pushed_ = max(push + get(block_.least_opening) - opening, L::all(0));
            put(block_.push, pushed_);
            apply_push(pushed_ - push);
            change_ = (pushed_ - push) * (pushed_ - push);
        }

        void relax_roll(L beta) {
            if constexpr (G != Grip::full) return;
            const Spin roll = leap_all(rub_->roll, rub_->earlier_roll, beta);
            const Spin rolling = b_.spin * get(rub_->lever_b) - a_.spin * get(rub_->lever_a);
            const Spin next =
                limited(roll - rolling * get(rub_->roll_mass), get(rub_->rolling) * pushed_);
            next.store(rub_->roll, lane_);
            apply_roll(next - roll);
            change_ = change_ + dot(next - roll, next - roll);
        }

        void relax_slip(L beta) {
            if constexpr (G == Grip::none) return;
            const Spin slip = leap_all(rub_->slip, rub_->earlier_slip, beta);
            const Spin next =
                limited(tangential(slip - slip_to_stop()), get(rub_->friction) * pushed_);
            next.store(rub_->slip, lane_);
            apply_slip(next - slip);
            change_ = change_ + dot(next - slip, next - slip);
        }

        void finish(Tally& tally) const {
            scatter();
            tally.weighted = (change_ * get(block_.weight)).added_to(tally.weighted);
            tally.largest = max(tally.largest, change_);
        }

    private:
        struct Side {
            Vector velocity;
            Spin spin; ///< Times the radius.
        };

        [[nodiscard]] L get(const Column& column) const { return L::load(&column[lane_]); }
        void put(Column& column, L value) const { value.store(&column[lane_]); }

        void prepare_spins(const std::array<L, 3>& of_a, const std::array<L, 3>& of_b) {
            const L one = L::all(1);
            const L spin_a = get(block_.share_a) * of_a[1];
            const L spin_b = get(block_.share_b) * of_b[1];
            const L smaller_radius = one / max(max(of_a[2], of_b[2]), L::all(tiny));
            const L lever_a = of_a[2] * smaller_radius;
            const L lever_b = of_b[2] * smaller_radius;
            put(rub_->spin_a, spin_a);
            put(rub_->spin_b, spin_b);
            put(rub_->slip_mass, one / (one + spin_a + spin_b));
            put(rub_->lever_a, lever_a);
            put(rub_->lever_b, lever_b);
            put(rub_->roll_mass,
                one / max(spin_a * lever_a * lever_a + spin_b * lever_b * lever_b, L::all(tiny)));
            // Any friction at all turns rolling resistance on.
            put(rub_->rolling,
                min(get(rub_->friction) * L::all(1 / tiny), L::all(problem_.rolling_resistance)));
            const Spin roll = Spin::load(rub_->roll, lane_);
            roll.store(rub_->earlier_roll, lane_);
            apply_roll(roll);
        }

        Spin leap_all(const PerAxis<Column, spins>& present, PerAxis<Column, spins>& earlier,
                      L beta) const {
            Spin next{};
            for (int axis = 0; axis < spins; ++axis)
                next[axis] = leap(&present[axis][lane_], &earlier[axis][lane_], beta);
            return next;
        }

        [[nodiscard]] Spin slip_to_stop() const {
            const Vector velocity = b_.velocity - a_.velocity;
            if constexpr (D == 2) {
                const Spin slip{{normal_[0] * velocity[1] - normal_[1] * velocity[0]}};
                return (slip - (a_.spin + b_.spin)) * get(rub_->slip_mass);
            } else {
                return (velocity - cross(a_.spin + b_.spin, normal_)) * get(rub_->slip_mass);
            }
        }

        [[nodiscard]] Spin tangential(const Spin& slip) const {
            if constexpr (D == 2) {
                return slip;
            } else {
                return slip - normal_ * dot(slip, normal_);
            }
        }

        void apply_push(L push) {
            a_.velocity = a_.velocity - normal_ * (push * get(block_.share_a));
            b_.velocity = b_.velocity + normal_ * (push * get(block_.share_b));
        }

        void apply_roll(const Spin& roll) {
            a_.spin = a_.spin - roll * (get(rub_->spin_a) * get(rub_->lever_a));
            b_.spin = b_.spin + roll * (get(rub_->spin_b) * get(rub_->lever_b));
        }

        void apply_slip(const Spin& slip) {
            Vector force{};
            Spin torque = slip;
            if constexpr (D == 2) {
                force = {{L::all(0) - normal_[1] * slip[0], normal_[0] * slip[0]}};
            } else {
                force = slip;
                torque = cross(normal_, slip);
            }
            a_.velocity = a_.velocity - force * get(block_.share_a);
            b_.velocity = b_.velocity + force * get(block_.share_b);
            a_.spin = a_.spin - torque * get(rub_->spin_a);
            b_.spin = b_.spin - torque * get(rub_->spin_b);
        }

        [[nodiscard]] Side gather(const Index* places) const {
            if constexpr (G != Grip::full) {
                return {{L::template gather<D>(problem_.rows, places)}, {}};
            } else if constexpr (D == 2) {
                const auto columns = L::template gather<3>(problem_.rows, places);
                return {{{columns[0], columns[1]}}, {{columns[2]}}};
            } else {
                return {{L::template gather<3>(problem_.rows, places)},
                        {L::template gather<3>(problem_.spin_rows, places)}};
            }
        }

        void scatter(const Index* places, const Side& side) const {
            if constexpr (G == Grip::full && D == 2) {
                L::scatter(problem_.rows, places,
                           std::array{side.velocity[0], side.velocity[1], side.spin[0]});
            } else {
                L::scatter(problem_.rows, places, side.velocity.axes);
                if constexpr (G == Grip::full)
                    L::scatter(problem_.spin_rows, places, side.spin.axes);
            }
        }
        void scatter() const {
            scatter(&block_.a[lane_], a_);
            scatter(&block_.b[lane_], b_);
        }

        const Problem<D>& problem_;
        ContactBlock<D>& block_;
        FrictionBlock<D>* rub_;
        std::size_t lane_;
        Vector normal_;
        Side a_;
        Side b_;
        L pushed_{};
        L change_{}; ///< Of the impulses, squared.
    };

    /// Each step of a group waits for the one before, so two groups take theirs in turn.
    template <class... Groups> static void relax(L beta, Tally& tally, Groups&&... groups) {
        (groups.relax_push(beta), ...);
        (groups.relax_roll(beta), ...);
        (groups.relax_slip(beta), ...);
        (groups.finish(tally), ...);
    }

    // These three copy the problem, since no store to a row can be taken to change a copy.
    [[gnu::flatten]] static void prepare(const Problem<D>& given, IndexRange slots) {
        const Problem<D> problem = given;
        for (std::size_t slot = slots.begin; slot < slots.end; slot += L::count)
            Group(problem, slot).prepare();
    }

    // Velocities are linear in the impulses, so they take the same leap.
    [[gnu::flatten]] static void leap_rows(const Problem<D>& given, IndexRange floats, float beta) {
        const Problem<D> problem = given;
        for (std::size_t i = floats.begin; i < floats.end; i += L::count)
            leap(problem.rows + i, problem.earlier_rows + i, L::all(beta)).store(problem.rows + i);
    }

    [[gnu::flatten]] static Change sweep(const Problem<D>& given, Index first,
                                         std::span<const Index> run_ends, float momentum) {
        const Problem<D> problem = given;
        const L beta = L::all(momentum);
        Tally tally{};
        std::size_t slot = first;
        for (const Index end : run_ends) {
            for (; D == 2 && slot + L::count < end; slot += 2 * L::count)
                relax(beta, tally, Group(problem, slot), Group(problem, slot + L::count));
            for (; slot < end; slot += L::count) relax(beta, tally, Group(problem, slot));
        }
        std::array<float, 4> sums{};
        tally.weighted.store(sums.data());
        std::array<float, L::count> changes{};
        tally.largest.store(changes.data());
        for (const float change : changes) changes[0] = std::max(changes[0], change);
        return {(sums[0] + sums[1]) + (sums[2] + sums[3]), changes[0]};
    }
};

template <class L, int D> SweepSteps<D> steps_with(const Problem<D>& problem) {
    return problem.grip == Grip::none ? Sweeps<L, D, Grip::none>::steps()
                                      : Sweeps<L, D, Grip::full>::steps();
}

} // namespace carom::detail::HWY_NAMESPACE::in_solver
#endif
