#include "models/shared_impulses.hpp"

#include "core/tolerances.hpp"

namespace carom::detail {

template <int D>
void SharedImpulses<D>::solve(std::span<SharedContact<D>> contacts,
                              std::span<const double> inverse_masses) {
    stop_approach(contacts, inverse_masses);
    bool elastic = true;
    for (SharedContact<D>& contact : contacts) {
        contact.impulse *= 1 + contact.restitution;
        elastic = elastic && contact.restitution == 1;
    }

    // Scaled by `even`, the impulses leave the energy as it was.
    apply(contacts, inverse_masses);
    double taken = 0;
    double given = 0;
    for (const SharedContact<D>& contact : contacts) {
        taken += contact.impulse * contact.closing_speed;
        given += contact.impulse * relief_of(contact) / 2;
    }
    if (!(given > 0)) return;
    const double even = std::clamp(taken / given, 0.0, elastic ? 2.0 : 1.0);
    for (SharedContact<D>& contact : contacts) contact.impulse *= even;
}

// Projected Jacobi sweeps with Nesterov's momentum, which restarts when it leads uphill.
template <int D>
void SharedImpulses<D>::stop_approach(std::span<SharedContact<D>> contacts,
                                      std::span<const double> inverse_masses) {
    loads_.assign(inverse_masses.size(), 0);
    double fastest = 0;
    for (SharedContact<D>& contact : contacts) {
        loads_[contact.a] += inverse_masses[contact.a];
        loads_[contact.b] += inverse_masses[contact.b];
        fastest = std::max(fastest, contact.closing_speed);
        contact.impulse = 0;
    }
    unknowns_.clear();
    for (const SharedContact<D>& contact : contacts) {
        unknowns_.push_back({0, 1 / (loads_[contact.a] + loads_[contact.b])});
    }

    double gains = 0;
    for (int sweep = 0; sweep < tolerance::shared_sweeps; ++sweep) {
        apply(contacts, inverse_masses);
        double largest = 0;
        double downhill = 0;
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            SharedContact<D>& contact = contacts[i];
            Unknown& unknown = unknowns_[i];
            const double left = contact.closing_speed - relief_of(contact);
            const double next = std::max(contact.impulse + left * unknown.step, 0.0);
            const double correction = (next - contact.impulse) / unknown.step;
            largest = std::max(largest, std::abs(correction));
            downhill += correction * (next - unknown.value);
            contact.impulse = next + (next - unknown.value) * (gains / (gains + 3));
            unknown.value = next;
        }
        if (largest <= tolerance::round_off_speed * fastest) break;
        gains = downhill > 0 ? gains + 1 : 0;
    }
    for (std::size_t i = 0; i < contacts.size(); ++i) contacts[i].impulse = unknowns_[i].value;
}

template <int D>
void SharedImpulses<D>::apply(std::span<const SharedContact<D>> contacts,
                              std::span<const double> inverse_masses) {
    changes_.assign(inverse_masses.size(), {});
    for (const SharedContact<D>& contact : contacts) {
        changes_[contact.a] -= contact.normal * (contact.impulse * inverse_masses[contact.a]);
        changes_[contact.b] += contact.normal * (contact.impulse * inverse_masses[contact.b]);
    }
}

template class SharedImpulses<2>;
template class SharedImpulses<3>;

} // namespace carom::detail
