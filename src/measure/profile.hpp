#pragma once

#include "measure/sample_sums.hpp"
#include "measure/subject.hpp"

namespace carom::measure {

/// Packing, velocity and temperature in equal layers of the box. A ball counts in each layer by the
/// share of its volume that lies there.
template <int D> class Profile {
public:
    Profile() = default;
    /// Throws `Error` unless there is a box with that axis, and `bin` suits it.
    Profile(Timetable times, const Subject<D>& subject, int axis, std::optional<double> bin);

    [[nodiscard]] double next_time() const { return sums_.next_time(); }
    void sample(const Subject<D>& subject);
    /// Of the present, if there has been no sample.
    [[nodiscard]] Table table(const Subject<D>& subject) const;

    [[nodiscard]] bool fits(const Species& species) const {
        return axis_ >= 0 && axis_ < D && width_ > 0 && layers_ > 0 && layers_ <= most_layers &&
               sums_.sums().size() == start_of(species.count() + 1, 0);
    }
    void persist(auto& io) { io(sums_, axis_, floor_, width_, layers_); }

private:
    static constexpr std::int32_t most_layers = 2000;
    /// What is summed in each layer. Each momentum has a sum for each axis. The energy and the own
    /// momentum are without the drift of the whole.
    enum Sum : std::uint8_t {
        volume,
        balls,
        mass,
        twice_energy,
        momentum,
        own_momentum = momentum + D,
        sums_in_a_layer = own_momentum + D
    };

    /// The first sum is the weight of the samples.
    [[nodiscard]] std::size_t start_of(std::size_t group, std::int32_t layer) const {
        return 1 + (group * layers_ + layer) * sums_in_a_layer;
    }
    void add(const Subject<D>& subject, const BallDef<D>& ball, std::uint32_t species,
             Vec<D> drift);
    void add_columns(const Subject<D>& subject, std::size_t group, Table& table) const;
    [[nodiscard]] std::optional<Estimate> temperature(std::size_t group, std::int32_t layer) const;

    SampleSums sums_;
    std::int32_t axis_ = 0;
    double floor_ = 0; ///< Of the first layer.
    double width_ = 0;
    std::int32_t layers_ = 0;
};

} // namespace carom::measure
