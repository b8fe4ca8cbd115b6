#include "measure/displacement.hpp"

#include "core/vector_math.hpp"
#include "geometry/space.hpp"
#include "measure/heat.hpp"

#include <algorithm>
#include <cmath>

namespace carom::measure {

template <int D> void Displacement<D>::Windows::add(double value, double variance) {
    ++count;
    sum += value;
    const double off = value - mean;
    mean += off / ++weighed;
    squares += off * (value - mean);
    variances += variance;
}

// Few windows say little about their scatter, and the balls' scatter misses what they do together.
template <int D> std::optional<Estimate> Displacement<D>::Windows::estimate() const {
    if (count == 0) return std::nullopt;
    Estimate estimate{sum / count};
    if (weighed < 2 && !(variances > 0)) return estimate;
    const double among_windows = weighed < 2 ? 0 : squares / (weighed - 1);
    estimate.error = std::sqrt(std::max(among_windows, variances / weighed) / count);
    return estimate;
}

template <int D>
typename Displacement<D>::Places Displacement<D>::with_laps_of(const World<D>& world,
                                                               const std::vector<Vec<D>>& origin,
                                                               const std::vector<Vec<D>>& last) {
    const detail::Space<D> space(world.definition().box);
    std::vector<Walker> walkers;
    for (const BallId id : world.balls()) {
        const std::size_t place = walkers.size();
        const Vec<D> laps = space.nearest_shift(world.unwrapped_position(id) - last[place]);
        walkers.push_back({id, origin[place] + laps});
    }
    return places_of(walkers);
}

template <int D>
typename Displacement<D>::Places Displacement<D>::places_of(const std::vector<Walker>& walkers) {
    Places places(walkers.empty() ? 0 : walkers.back().id.index + 1);
    for (const Walker& walker : walkers)
        places[walker.id.index] = {walker.position, walker.id.generation};
    return places;
}

// 1/2, 3/4, 1, 3/2 and so on, of a small power of two.
template <int D> double Displacement<D>::burst_lag() const {
    return std::ldexp(burst_left_ % 2 == 0 ? 0.5 : 0.75, -static_cast<int>((burst_left_ - 1) / 2));
}

template <int D> double Displacement<D>::burst_time() const {
    return burst_left_ == 0 ? detail::never
                            : times_.time_at(static_cast<double>(times_.step - 1) + burst_lag());
}

template <int D> double Displacement<D>::next_time() const {
    return std::min(times_.next_time(), burst_time());
}

template <int D> void Displacement<D>::sample(const Subject<D>& subject) {
    const World<D>& world = subject.world;
    std::vector<Walker> walkers;
    walkers.reserve(world.ball_count());
    for_each_in_play(world, [&](BallId id, const BallDef<D>& ball) {
        walkers.push_back(
            {id, world.unwrapped_position(id), ball.mass, subject.species.of(world, id)});
    });
    if (burst_time() <= world.time()) {
        record(burst_lag(), origins_.front(), subject, walkers);
        --burst_left_;
        return;
    }
    end_windows(subject, walkers);
    const bool bursts = times_.step % steps_between_bursts == 0 && times_.step < steps;
    burst_left_ = bursts && times_.start < times_.end ? burst_length : 0;
    times_.move_on();
}

template <int D>
void Displacement<D>::end_windows(const Subject<D>& subject, const std::vector<Walker>& walkers) {
    const std::uint64_t step = times_.step;
    if (step == 0) return origins_.push_back(places_of(walkers));
    if (step == std::uint64_t{1} << (origins_.size() - 1)) origins_.push_back(origins_.back());
    for (std::size_t level = 0; level < origins_.size(); ++level) {
        const std::uint64_t window = std::uint64_t{1} << level;
        if (window < times_.stride_to(step)) continue;
        const std::uint64_t lag = (step - 1) % window + 1;
        if (lag == window || 4 * lag == 3 * window)
            record(static_cast<double>(lag), origins_[level], subject, walkers);
        if (lag == window) origins_[level] = places_of(walkers);
    }
}

template <int D>
void Displacement<D>::record(double lag, const Places& origin, const Subject<D>& subject,
                             const std::vector<Walker>& walkers) {
    const Survey<D>& survey = subject.survey;
    const auto for_each_move = [&](const auto& visit) {
        for (const Walker& walker : walkers) {
            const BallId id = walker.id;
            if (id.index < origin.size() && origin[id.index].generation == id.generation)
                visit(walker.position - origin[id.index].position, walker);
        }
    };
    double balls = 0;
    double all_mass = 0;
    Vec<D> moves;
    Vec<D> weighted_moves;
    for_each_move([&](Vec<D> move, const Walker& walker) {
        ++balls;
        all_mass += walker.mass;
        moves += move;
        weighted_moves += move * walker.mass;
    });
    if (balls == 0) return;

    // Where nothing holds the whole back, its centre of mass is the frame. Elsewhere its drift is
    // only known from the balls' mean, and their variance about that needs Bessel's correction.
    Vec<D> whole;
    Vec<D> weight;
    for (int axis = 0; axis < D; ++axis) {
        const bool is_estimated = !survey.drifts[axis] && balls > 1;
        if (survey.drifts[axis]) whole[axis] = weighted_moves[axis] / all_mass;
        if (is_estimated) whole[axis] = moves[axis] / balls;
        weight[axis] = is_estimated ? balls / (balls - 1) : 1;
    }
    if (survey.shear_rate != 0) weight.x = 0; // The flow would drown the diffusion.
    struct Powers {
        double count = 0;
        double sum = 0;
        double squares = 0;
    };
    std::vector<Powers> groups(subject.species.count() + 1);
    for_each_move([&](Vec<D> move, const Walker& walker) {
        const double square = dot(move - whole, detail::scale(move - whole, weight));
        subject.species.for_each_group_of(walker.species, [&](std::size_t group) {
            ++groups[group].count;
            groups[group].sum += square;
            groups[group].squares += square * square;
        });
    });

    auto entry = std::partition_point(lags_.begin(), lags_.end(),
                                      [&](const Lag& other) { return other.steps < lag; });
    if (entry == lags_.end() || entry->steps != lag)
        entry = lags_.insert(entry, {lag, std::vector<Windows>(groups.size())});
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const auto [count, sum, squares] = groups[group];
        if (count == 0) continue;
        const double mean = sum / count;
        const double spread = std::max(0.0, squares / count - mean * mean);
        entry->groups[group].add(mean, count > 1 ? spread / (count - 1) : 0);
    }
}

template <int D> Table Displacement<D>::table(const Subject<D>& subject) const {
    Table table{{"lag"}};
    Column windows{"windows"};
    for (const Lag& lag : lags_) {
        table[0].values.push_back(lag.steps / steps * (times_.end - times_.start));
        windows.values.push_back(lag.groups[0].count);
    }
    const auto add_group = [&](std::size_t group) {
        std::vector<std::optional<Estimate>> means;
        means.reserve(lags_.size());
        for (const Lag& lag : lags_) means.push_back(lag.groups[group].estimate());
        add_estimates(table, "msd", subject.species.suffix(group), means);
    };
    add_group(0);
    table.push_back(std::move(windows));
    const std::optional<SimpleGas>& gas = subject.survey.simple_gas;
    if (gas && gas->is_fluid() && gas->restitution == 1) {
        const double temperature = heat_of(subject).temperature;
        Column enskog{"enskog"};
        for (const double lag : table[0].values)
            enskog.values.push_back(enskog_displacement(*gas, temperature, lag));
        table.push_back(std::move(enskog));
    }
    for (std::size_t group = 1; group <= subject.species.count(); ++group) add_group(group);
    return table;
}

template <int D> bool Displacement<D>::fits(const Species& species) const {
    if (times_.step == 0) return origins_.empty() && lags_.empty() && burst_left_ == 0;
    const auto is_whole = [&](const Lag& lag) { return lag.groups.size() == species.count() + 1; };
    constexpr std::size_t most_levels = 62;
    return !origins_.empty() && origins_.size() <= most_levels && burst_left_ <= burst_length &&
           std::all_of(lags_.begin(), lags_.end(), is_whole);
}

template class Displacement<2>;
template class Displacement<3>;

} // namespace carom::measure
