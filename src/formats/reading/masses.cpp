#include "formats/reading/masses.hpp"

#include "text/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace carom::formats {
namespace {

/// ASE writes eight decimals, and OVITO about ten digits.
constexpr double written_round_off = 1e-8;

/// The balls for which a column says something else than ASE's counterpart of it.
class Disagreements {
public:
    void add(std::size_t ball) {
        if (count_++ == 0) first_ = ball;
    }

    void tell(std::string_view usual, std::string_view of_ase, bool is_ase,
              Problems& problems) const {
        if (count_ == 0) return;
        problems.warn(no_line,
                      fmt::format("{} and {} disagree for {}, first for ball {}; took {}, since "
                                  "ASE {} the file. Remove that column to take the other",
                                  usual, of_ase, counted(count_, "ball"), first_,
                                  is_ase ? of_ase : usual, is_ase ? "wrote" : "did not write"));
    }

private:
    std::size_t count_ = 0;
    std::size_t first_ = 0;
};

template <int D>
void reconcile_masses(const BallRows& rows, std::span<BallCore<D>> balls, Problems& problems) {
    const std::size_t slot = rows.slot_of("masses");
    Disagreements disagreements;
    for (std::size_t row = 0; row < balls.size(); ++row) {
        const double other = rows.at(row, slot);
        if (std::isnan(other) ||
            std::abs(balls[row].mass - other) <= written_round_off * (1 + other))
            continue;
        disagreements.add(row);
        if (rows.dialect().is_ase) balls[row].mass = other;
    }
    disagreements.tell("mass", "masses", rows.dialect().is_ase, problems);
}

/// Returns whether the balls are atoms. The B of a mixture of A and B is not boron.
template <int D>
bool weigh_atoms(const BallRows& rows, std::span<BallCore<D>> balls, Problems& problems) {
    const Element* example = nullptr;
    for (std::size_t row = 0; row < balls.size(); ++row) {
        const Element* element = rows.element(row);
        if (element == nullptr) return false;
        if (example == nullptr && element->symbol != no_element) example = element;
    }
    if (example == nullptr) return false;
    for (std::size_t row = 0; row < balls.size(); ++row) balls[row].mass = rows.element(row)->mass;
    problems.warn(no_line, fmt::format("the file has no masses, so each ball has that of its "
                                       "element, such as {} for {}; a column mass gives others",
                                       example->mass, example->symbol));
    return true;
}

template <int D>
void apply_momenta(const BallRows& rows, std::span<BallCore<D>> balls, Problems& problems) {
    std::array<std::size_t, D> momenta{};
    std::array<std::size_t, D> velocities{};
    for (int axis = 0; axis < D; ++axis) {
        momenta[axis] = rows.slot_of(momentum_columns[axis]);
        velocities[axis] = rows.slot_of(velocity_fields[axis]);
    }
    Disagreements disagreements;
    for (std::size_t row = 0; row < balls.size(); ++row) {
        const double mass = balls[row].mass;
        bool disagrees = false;
        for (int axis = 0; axis < D; ++axis) {
            const double momentum = rows.at(row, momenta[axis]);
            if (std::isnan(momentum) || !(mass > 0)) continue;
            const double velocity = rows.at(row, velocities[axis]);
            if (!std::isnan(velocity)) {
                const double slack = written_round_off * (1 + mass) * (1 + std::abs(velocity));
                if (std::abs(mass * velocity - momentum) <= slack) continue;
                disagrees = true;
                if (!rows.dialect().is_ase) continue;
            }
            balls[row].velocity[axis] = momentum / mass;
        }
        if (disagrees) disagreements.add(row);
    }
    disagreements.tell("the velocities", "the momenta", rows.dialect().is_ase, problems);
}

} // namespace

template <int D>
void fill_masses_and_velocities(const BallRows& rows, std::span<BallCore<D>> balls,
                                Problems& problems) {
    const bool has_momenta = std::any_of(momentum_columns.begin(), momentum_columns.end(),
                                         [&](std::string_view name) { return rows.has(name); });
    if (rows.has("mass")) {
        reconcile_masses(rows, balls, problems);
    } else if (!weigh_atoms(rows, balls, problems) && has_momenta && !balls.empty()) {
        problems.warn(no_line, "there are momenta but no masses, so each mass is 1");
    }
    if (has_momenta) apply_momenta(rows, balls, problems);
}

template void fill_masses_and_velocities(const BallRows&, std::span<BallCore<2>>, Problems&);
template void fill_masses_and_velocities(const BallRows&, std::span<BallCore<3>>, Problems&);

} // namespace carom::formats
