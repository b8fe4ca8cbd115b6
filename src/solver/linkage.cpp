#include "solver/linkage.hpp"

#include "core/tolerances.hpp"

#include <utility>

namespace carom::detail {

void Linkage::apply(const Row& row, double impulse, std::span<SolverMotion> motions) const {
    motions[row.a].velocity -= row.normal * (impulse * yields[row.a]);
    motions[row.b].velocity += row.normal * (impulse * yields[row.b]);
}

double Linkage::coupling(const Row& one, const Row& other) const {
    const auto side = [&](Index body) {
        return body == other.b ? yields[body] : body == other.a ? -yields[body] : 0;
    };
    return (side(one.b) - side(one.a)) * dot(one.normal, other.normal);
}

double Linkage::lacking(const Row& row, std::span<const SolverMotion> motions) const {
    const Vec3 relative = motions[row.b].velocity - motions[row.a].velocity;
    const double opening = dot(relative, row.normal);
    double wanted = row.opening;
    if (row.reach != never) {
        const double across =
            std::min(squared(relative - row.normal * opening), squared(row.reach) / 2);
        wanted -= across / (row.reach + std::sqrt(squared(row.reach) - across));
    }
    return wanted - opening -
           tolerance::joint_compliance * (yields[row.a] + yields[row.b]) * row.impulse;
}

// Breadth first, so that rows that share a body lie near each other.
void Linkage::order_rows() {
    const auto count = static_cast<Index>(rows.size());
    first_end_.assign(yields.size(), no_index);
    next_ends_.resize(2 * rows.size());
    for (Index end = 2 * count; end-- > 0;) {
        const Index body = end % 2 == 0 ? rows[end / 2].a : rows[end / 2].b;
        if (yields[body] > 0) next_ends_[end] = std::exchange(first_end_[body], end);
    }
    places_.clear();
    place_of_row_.assign(count, no_index);
    const auto reach = [&](Index row) {
        if (place_of_row_[row] != no_index) return;
        place_of_row_[row] = static_cast<Index>(places_.size());
        places_.push_back({row, place_of_row_[row]});
    };
    for (Index row = 0, next = 0; row < count; ++row) {
        for (reach(row); next < places_.size(); ++next) {
            for (const Index body : {rows[places_[next].row].a, rows[places_[next].row].b}) {
                for (Index end = std::exchange(first_end_[body], no_index); end != no_index;
                     end = next_ends_[end]) {
                    reach(end / 2);
                    Index& first = places_[place_of_row_[end / 2]].first;
                    first = std::min(first, next);
                }
            }
        }
    }
    std::size_t size = 0;
    for (Index i = 0; i < count; ++i)
        places_[i].start = std::exchange(size, size + i - places_[i].first);
    lower_.resize(size);
    changes_.resize(count);
}

void Linkage::begin(std::span<SolverMotion> motions) {
    order_rows();
    for (Place& place : places_) {
        Row& row = rows[place.row];
        row.impulse = std::clamp(row.impulse, row.least, row.most);
        place.is_free = row.is_tight || (row.least < row.impulse && row.impulse < row.most);
        apply(row, row.impulse, motions);
    }
    is_factored_ = false;
}

// L D L^T, with the rows that lie at a bound left out.
void Linkage::factor() {
    has_repeats_ = false;
    for (Index i = 0; i < places_.size(); ++i) {
        Place& own = places_[i];
        const Row& row = rows[own.row];
        double* const left = lower_.data() + own.start;
        const double diagonal = yields[row.a] + yields[row.b];
        double pivot = diagonal * (1 + tolerance::joint_compliance);
        for (Index j = own.first; j < i; ++j) {
            const Place& other = places_[j];
            double sum = own.is_free && other.is_free ? coupling(row, rows[other.row]) : 0;
            for (Index k = std::max(own.first, other.first); own.is_free && k < j; ++k)
                sum -= left[k - own.first] * lower_[other.start + k - other.first];
            left[j - own.first] = sum;
        }
        for (Index j = own.first; j < i; ++j) {
            const double sum = left[j - own.first];
            pivot -= sum * (left[j - own.first] = sum * places_[j].pivot);
        }
        has_repeats_ =
            has_repeats_ || (own.is_free && pivot < diagonal * tolerance::repeated_joint);
        own.pivot = own.is_free && diagonal > 0
                        ? 1 / std::max(pivot, diagonal * tolerance::joint_compliance)
                        : 0;
    }
    is_factored_ = true;
}

void Linkage::substitute() {
    if (!is_factored_) factor();
    for (Index i = 0; i < places_.size(); ++i) {
        const Place& own = places_[i];
        for (Index j = own.first; j < i; ++j)
            changes_[i] -= lower_[own.start + j - own.first] * changes_[j];
    }
    for (Index i = 0; i < places_.size(); ++i) changes_[i] *= places_[i].pivot;
    for (auto i = static_cast<Index>(places_.size()); i-- > 0;) {
        const Place& own = places_[i];
        for (Index j = own.first; j < i; ++j)
            changes_[j] -= lower_[own.start + j - own.first] * changes_[i];
    }
}

bool Linkage::take_step(std::span<SolverMotion> motions, bool quickly) {
    const auto room = [](const Row& row, double change) {
        return (change < 0 ? row.least : row.most) - row.impulse;
    };
    double step = 1;
    for (std::size_t i = 0; !quickly && i < places_.size(); ++i) {
        if (changes_[i] != 0)
            step = std::min(step, room(rows[places_[i].row], changes_[i]) / changes_[i]);
    }
    bool whole = true;
    for (std::size_t i = 0; i < places_.size(); ++i) {
        Row& row = rows[places_[i].row];
        if (changes_[i] == 0) continue;
        const bool stops = room(row, changes_[i]) / changes_[i] <= step;
        const double next = !stops            ? row.impulse + changes_[i] * step
                            : changes_[i] < 0 ? row.least
                                              : row.most;
        apply(row, next - std::exchange(row.impulse, next), motions);
        if (stops) places_[i].is_free = is_factored_ = whole = false;
    }
    return whole;
}

// A chain that snaps straight may have no motion that ends the step at its length. Stopping its
// stretch at this instant always has a solution, and adds no energy.
bool Linkage::give_up_bends() {
    bool any = false;
    for (Row& row : rows) {
        if (std::exchange(row.reach, never) == never) continue;
        row.opening = row.most == 0 ? std::max(row.opening, 0.0) : 0;
        any = true;
    }
    return any;
}

double Linkage::bending_work(std::span<const SolverMotion> motions) const {
    double sum = 0;
    for (const Row& row : rows)
        sum += std::abs(row.impulse *
                        dot(motions[row.b].velocity - motions[row.a].velocity, row.normal));
    return sum;
}

double Linkage::solve(std::span<SolverMotion> motions) {
    double first = 0;
    double previous = never;
    bool whole = true;
    // `follow` may have taken an impulse past its bound.
    for (Row& row : rows) {
        const double bounded = std::clamp(row.impulse, row.least, row.most);
        if (bounded != row.impulse)
            apply(row, bounded - std::exchange(row.impulse, bounded), motions);
    }
    for (int round = 0; round < tolerance::joint_rounds; ++round) {
        const bool quickly = round < tolerance::quick_joint_rounds;
        double largest = 0;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            Place& place = places_[i];
            const Row& row = rows[place.row];
            const double lack = lacking(row, motions);
            const bool can = lack > 0 ? row.impulse < row.most : row.impulse > row.least;
            if (can && (whole || quickly) && !place.is_free && lack != 0) {
                place.is_free = true;
                is_factored_ = false;
            }
            changes_[i] = place.is_free ? lack : 0;
            if (can) largest = std::max(largest, std::abs(lack));
        }
        if (round == 0) first = largest;
        if (largest <= (round == 0 ? 0 : tolerance::joint_change)) break;
        // With no rope changing sides, each round must gain on the last.
        const bool stalls = is_factored_ && largest > tolerance::losing * previous;
        previous = is_factored_ && round > 0 && !stalls ? largest : never;
        if ((stalls || round == tolerance::joint_rounds / 2) &&
            largest > tolerance::precise_change && give_up_bends())
            continue;
        substitute();
        whole = take_step(motions, quickly);
    }
    return first;
}

void Linkage::project(std::span<SolverMotion> changes) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
        const Row& row = rows[places_[i].row];
        changes_[i] = places_[i].is_free
                          ? dot(changes[row.a].velocity - changes[row.b].velocity, row.normal)
                          : 0;
    }
    substitute();
    for (std::size_t i = 0; i < places_.size(); ++i)
        apply(rows[places_[i].row], changes_[i], changes);
}

void Linkage::follow(double step) {
    for (std::size_t i = 0; i < places_.size(); ++i)
        rows[places_[i].row].impulse += changes_[i] * step;
}

// Twice, since round-off leaves a millionth.
void Linkage::drop_self_stress() {
    for (int pass = 0; pass < 2 && has_repeats_; ++pass) {
        effects_.assign(yields.size(), {});
        for (const Place& place : places_) {
            if (place.is_free) apply(rows[place.row], -rows[place.row].impulse, effects_);
        }
        project(effects_);
        for (std::size_t i = 0; i < places_.size(); ++i) {
            if (places_[i].is_free) rows[places_[i].row].impulse = changes_[i];
        }
    }
    for (Row& row : rows) row.impulse = std::clamp(row.impulse, row.least, row.most);
}

} // namespace carom::detail
