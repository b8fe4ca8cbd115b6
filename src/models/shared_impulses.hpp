#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <span>
#include <vector>

namespace carom::detail {

template <int D> struct SharedContact {
    Index a = 0; ///< Places among the inverse masses. Something that does not yield has zero there.
    Index b = 0;
    Vec<D> normal{};
    double closing_speed = 0;
    double restitution = 1;
    double impulse = 0; ///< The result.
};

/// The impulses of collisions that share balls and an instant: those that would just stop every
/// approach, each times 1 + e. They add no energy, and lose none if all are elastic.
///
/// Every contact is updated from the same state, so the result has every symmetry of the set-up,
/// in any order and however far it has converged.
template <int D> class SharedImpulses {
public:
    void solve(std::span<SharedContact<D>> contacts, std::span<const double> inverse_masses);

private:
    struct Unknown {
        double value = 0;
        double step = 0; ///< The impulse that is safe to add for a unit of closing speed.
    };

    void stop_approach(std::span<SharedContact<D>> contacts,
                       std::span<const double> inverse_masses);
    /// Sets `changes_` to what the impulses do to the velocities.
    void apply(std::span<const SharedContact<D>> contacts, std::span<const double> inverse_masses);
    [[nodiscard]] double relief_of(const SharedContact<D>& contact) const {
        return dot(changes_[contact.b] - changes_[contact.a], contact.normal);
    }

    std::vector<Unknown> unknowns_;
    std::vector<double> loads_;
    std::vector<Vec<D>> changes_;
};

extern template class SharedImpulses<2>;
extern template class SharedImpulses<3>;

} // namespace carom::detail
