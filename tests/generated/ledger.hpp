#pragma once

#include "support/scenes.hpp"

#include <optional>
#include <span>
#include <string>

namespace carom::test {

/// Keeps the books of a world's energy and momentum, from its events and its definition alone. It
/// checks, and never corrects.
///
/// A hit is booked at what the scene asks of it, to round-off. What no event tells, such as the
/// loss by friction or the work of a paddle that carries a ball, opens the account in that
/// direction until the next reading.
template <int D> class Ledger {
public:
    explicit Ledger(const World<D>& world) { reopen(world); }

    /// After an edit, or a change of gravity.
    void reopen(const World<D>& world);
    /// After an advance that recorded all events. Gives what does not balance.
    std::optional<std::string> balance(const World<D>& world);

private:
    struct Reading {
        double energy = 0;
        double kinetic = 0;
        Vec<D> momentum{};
        double momenta = 0; ///< The sum of their sizes.
        Vec<D> weight{};
        double weights = 0;
        double heights = 0; ///< Bounds the size of the terms in the potential energy.
        double radii = 0;
        double climbs = 0; ///< The work of gravity in the time of a fall through one radius.
        Vec<D> borne{};    ///< The impulse that the world has booked on walls and obstacles.
        double falls = 0;  ///< The momentum of a fall through one radius.
    };

    struct Terms {
        double restitution = 1;
        double friction = 0;
        double kick = 0;
        bool drags = false;
        bool is_hot = false;
        bool is_obscure = false; ///< It turns about a pivot that shakes.
        bool is_linked = false;  ///< Whether a joint or a mount may share in the impulse.
        Vec<D> velocity{};       ///< Of a surface, where it is touched.
    };

    void read(const World<D>& world);
    [[nodiscard]] Terms terms_of(const Event<D>& event) const;
    void book_hit(const Event<D>& event, bool alone);
    void book_contact(const Event<D>& event);
    void book_pour(const Event<D>& event, double time_left);
    void book_heat();
    void book_interval(const World<D>& world);
    void book_forces(const World<D>& world);
    void book_mechanisms(const World<D>& world);

    WorldDef<D> definition_;
    std::vector<BallDef<D>> balls_;         ///< By index, as they were last read.
    std::vector<ObstacleDef<D>> obstacles_; ///< The same.
    std::vector<JointDef<D>> joints_;
    std::vector<Event<D>> contacts_; ///< The beginnings of those that last.
    std::vector<BallId> outgrown_;   ///< Jammed as they grew, and not yet free.
    Reading now_;

    double most_energy_ = 0;
    double least_energy_ = 0;
    Vec<D> momentum_{};
    /// Of the balls, the walls and the obstacles together. It checks what the world says they bear.
    Vec<D> whole_momentum_{};
    /// The greatest sizes so far, which the errors are measured in.
    double kinetic_scale_ = 0;
    double momentum_scale_ = 0;
    double lasted_ = 0;      ///< How long there have been lasting contacts.
    bool unsettled_ = false; ///< Whether joints have yet to act on an edit.
    bool may_lose_ = false;
    bool may_gain_ = false;
    bool may_turn_ = false; ///< Whether the momentum is open.
    /// Whether balls may lack room. A solve then has no solution, and its impulses mean nothing.
    bool is_squeezed_ = false;
    bool may_leak_ = false; ///< Whether the whole momentum is open too.
};

extern template class Ledger<2>;
extern template class Ledger<3>;

} // namespace carom::test
