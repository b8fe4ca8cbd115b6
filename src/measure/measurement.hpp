// Measures a world over a stretch of its time. docs/research.md has the methods.
#pragma once

#include "measure/results.hpp"
#include "measure/species.hpp"

#include <carom/world.hpp>

namespace carom::measure {

enum class Quantity : std::uint8_t {
    rdf,     ///< `r`, `g`, and perhaps `percus_yevick`.
    msd,     ///< `lag`, `msd`, `windows`, and perhaps `enskog`.
    speeds,  ///< `speed`, `density`, `maxwell`.
    energy,  ///< `time`, `kinetic`, `total`, `temperature`, and perhaps `haff_temperature`.
    profile, ///< The axis, `packing`, `vx`, `vy`, in 3D `vz`, and `temperature`.
};

struct Plan {
    double start = 0; ///< The end of the warm-up, on the world's clock.
    double end = 0;   ///< Sets the times of the samples. The run may stop sooner, or go on.
    std::vector<Quantity> tables{};
    std::uint64_t samples = 100;       ///< For each table but `msd`.
    std::optional<double> rdf_range{}; ///< If absent, five mean diameters, or half the box.
    std::optional<double> rdf_bin{};   ///< If absent, a fiftieth of the mean diameter.
    std::int32_t profile_axis = 1;
    std::optional<double> profile_bin{}; ///< If absent, the mean diameter.
    Species species{};

    [[nodiscard]] bool has(Quantity quantity) const;
};

/// For a run until rest, whose length is unknown: the scene's duration stands for it.
inline double first_guess_of_end(double start, double duration) {
    return start + (duration > 0 ? duration : 1);
}

/// It only reads the world, and at times that the plan and the motion alone decide. So it changes
/// no bit, and its results do not depend on slices, on threads or on being saved and loaded.
///
/// Every call takes the same world, which must not be edited once the warm-up is over.
template <int D> class Measurement {
public:
    /// Throws `Error` for a plan that does not suit the world.
    Measurement(const World<D>& world, const Plan& plan);
    Measurement(Measurement&& other) noexcept;
    Measurement& operator=(Measurement&& other) noexcept;
    ~Measurement();

    /// In place of `World::advance_to`. It stops at the first slice that ends early, and
    /// `World::events` are those of the last slice alone.
    AdvanceResult advance_to(World<D>& world, double time, const AdvanceOptions& options = {});

    /// For a loop of your own: never pass `next_time`, and call `sample` after each advance that
    /// ends with `Stop::reached`.
    [[nodiscard]] double next_time() const;
    void sample(const World<D>& world);

    [[nodiscard]] const Plan& plan() const;
    /// These two cover the time from the start to the world's present.
    [[nodiscard]] Averages averages(const World<D>& world) const;
    /// Throws `Error` unless the plan has it.
    [[nodiscard]] Table table(const World<D>& world, Quantity quantity) const;

    /// To keep beside a snapshot of the world, as in its attachment.
    [[nodiscard]] std::vector<std::uint8_t> save() const;
    /// Throws `Error` if the bytes are damaged, from a newer carom, or not of this world.
    [[nodiscard]] static Measurement load(std::span<const std::uint8_t> bytes,
                                          const World<D>& world);

private:
    struct State;
    Measurement();
    std::unique_ptr<State> state_;
};

extern template class Measurement<2>;
extern template class Measurement<3>;

} // namespace carom::measure
