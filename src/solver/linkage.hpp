#pragma once

#include "core/index.hpp"
#include "core/vector_math.hpp"

#include <span>
#include <vector>

namespace carom::detail {

struct SolverMotion {
    Vec3 velocity{};
    Vec3 rim{}; ///< Spin times radius.
};

/// Finds the impulses of ropes, rods, motors and limits directly, so that no ratio of masses makes
/// a chain stretch. Its matrix is factored within a narrow band, which for a chain takes linear
/// time.
class Linkage {
public:
    /// Two bodies must part along `normal` at `opening`, as far as the bounds of its impulse allow.
    struct Row {
        Index a = 0;
        Index b = 0;
        Vec3 normal{};
        double opening = 0;
        /// Of a rod that swings: its length over the step. It then closes by as much more as keeps
        /// that length to the step's end.
        double reach = never;
        double least = -never;
        double most = never;
        double impulse = 0; ///< It pushes the two apart. The start, and then the result.
        /// Whether to try first that it holds. Otherwise that would spread by one row in a round.
        bool is_tight = false;
    };

    std::vector<Row> rows;
    std::vector<double> yields; ///< The inverse mass of each body.

    /// After `rows` and `yields` have been set: applies the impulses that they start from.
    void begin(std::span<SolverMotion> motions);
    /// Returns the greatest change that it had to make.
    double solve(std::span<SolverMotion> motions);
    /// Takes from a change of the motions what the rows that hold would not allow. `follow` then
    /// books a multiple of the impulses that did so.
    void project(std::span<SolverMotion> changes);
    void follow(double step);
    /// Where rows repeat each other, they may fight with great impulses that move nothing. This
    /// leaves the least impulses that have the same effect.
    void drop_self_stress();
    /// Bounds the work of the impulses, which keep rods to chords.
    [[nodiscard]] double bending_work(std::span<const SolverMotion> motions) const;

private:
    void order_rows();
    void factor();
    /// Returns whether any row had a `reach`.
    bool give_up_bends();
    /// Turns `changes_` from what the rows lack into the impulses that make it up.
    void substitute();
    void apply(const Row& row, double impulse, std::span<SolverMotion> motions) const;
    [[nodiscard]] double coupling(const Row& one, const Row& other) const;
    [[nodiscard]] double lacking(const Row& row, std::span<const SolverMotion> motions) const;
    /// Returns whether the step was whole.
    bool take_step(std::span<SolverMotion> motions, bool quickly);

    /// A row, in the order of the factors.
    struct Place {
        Index row = 0;
        Index first = 0;       ///< The first place that it shares a body with.
        std::size_t start = 0; ///< Of its part of `lower_`.
        double pivot = 0;      ///< Inverted, and zero while its impulse lies at a bound.
        bool is_free = true;
    };
    std::vector<Place> places_;
    std::vector<double> lower_;
    std::vector<double> changes_;
    std::vector<Index> first_end_; ///< For each body, its first row times two, plus its side.
    std::vector<Index> next_ends_;
    std::vector<Index> place_of_row_;
    bool is_factored_ = false;
    bool has_repeats_ = false;
    std::vector<SolverMotion> effects_;
};

} // namespace carom::detail
