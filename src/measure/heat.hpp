#pragma once

#include "measure/subject.hpp"

namespace carom::measure {

/// The motion of the centres of the balls in play, without spin or shear flow.
template <int D> struct Heat {
    double balls = 0;
    double kinetic_energy = 0; ///< This alone has the flow.
    Vec<D> drift{};            ///< The velocity of the whole, along the axes of `Survey::drifts`.
    /// kT. A drift is no heat. It and each rod take a degree of freedom. Zero if none is left.
    double temperature = 0;
    /// At 3 i + j, the sum of m v_i v_j without the drift, scaled to a trace of d N kT.
    std::array<double, 9> flux{};
    std::vector<double> species_balls{};
    std::vector<double> species_temperatures{};
};

template <int D> Heat<D> heat_of(const Subject<D>& subject);

} // namespace carom::measure
