#include "make/grow.hpp"

#include "make/push_apart.hpp"

#include <algorithm>
#include <cmath>

namespace carom::make {
namespace {

/// Growth heats the balls, so they grow in stages, and are cooled between them. A stage is sized
/// to heat them by this share, which also fixes the collisions that it takes.
constexpr double heating = 0.3;
/// The share by which the radii grow in a stage. The least is for a pressure of 3,000 NkT / V,
/// when the packing is within a thousandth of where it jams.
constexpr double longest_stage = 0.01;
constexpr double shortest_stage = 5e-5;
/// A stage takes about 1/4 collision for each ball, over the rate. This many times more is a jam.
constexpr double jam_collisions = 10;
/// Balls that can't be pushed apart at the start are made this much smaller, and tried again.
constexpr double shrinking = 0.93;
/// Pushing leaves chains of balls that all but touch, which would jam at once.
constexpr double loosening = 0.99;
/// The engine gives a ball that rattles in a tight spot a lasting contact, and that ends a stage
/// early. It is a jam only if so many stages in a row then gain less than this share.
constexpr int most_stalls = 8;
constexpr double least_gain = shortest_stage / 20;

template <int D> class Growth {
public:
    Growth(Packing<D>& packing, double rate, Random& random) : packing_(&packing), rate_(rate) {
        for (const auto& ball : packing.balls) diameter_ += 2 * ball.radius / packing.balls.size();
        for (auto& ball : packing.balls) ball.centre = random.point_in(packing.size);
        while (!push_apart(packing, scale_)) scale_ *= shrinking;
        scale_ *= loosening;
        velocities_.resize(packing.balls.size());
        for (Vec<D>& velocity : velocities_) {
            for (int axis = 0; axis < D; ++axis) velocity[axis] = random.normal();
        }
    }

    /// Returns the share of the radii that it reached.
    double run() {
        // A little past the clearance, so that round-off leaves the balls clear.
        const double goal = clearance * clearance;
        int stalls = 0;
        for (double stage = longest_stage; scale_ < goal && stage >= shortest_stage;) {
            const double before = scale_;
            const double target = std::min(scale_ * (1 + stage), goal);
            const std::optional<double> heated = grow_to(target);
            const bool ended_early = scale_ < target;
            stalls = ended_early && scale_ < before * (1 + least_gain) ? stalls + 1 : 0;
            if (stalls == most_stalls) break;
            const double change = heated ? heating / std::max(*heated, heating / 2) : 0;
            stage =
                std::min(stage * std::clamp(change, 0.25, ended_early ? 1.0 : 2.0), longest_stage);
        }
        return std::min(scale_, 1.0);
    }

private:
    /// Returns the share by which it heated the balls. If they jam, it changes nothing.
    std::optional<double> grow_to(double scale) {
        Box<D> box{.max = packing_->size};
        box.periodic.fill(packing_->periodic);
        World<D> world({.box = box});
        const double duration = (scale - scale_) * diameter_ / rate_;
        const double cooling = std::sqrt(D * velocities_.size() / twice_energy());
        for (std::size_t i = 0; i < velocities_.size(); ++i) {
            const auto& ball = packing_->balls[i];
            if (!fits(2 * ball.radius * scale)) return std::nullopt;
            world.add_ball({.position = ball.centre,
                            .velocity = velocities_[i] * cooling,
                            .radius = ball.radius * scale_,
                            .growth = ball.radius * (scale - scale_) / duration,
                            .final_radius = ball.radius * scale});
        }
        const double budget = jam_collisions * (velocities_.size() + 10) / rate_;
        const AdvanceOptions options{.max_collisions = static_cast<std::uint64_t>(budget),
                                     .stop_at = EventType::jam | EventType::contact_begin};
        const AdvanceResult result = world.advance(duration, options);
        const bool rattled =
            result.stop == Stop::event && world.events().back().type == EventType::contact_begin;
        if (result.stop != Stop::reached && !rattled) return std::nullopt;
        for (const BallId id : world.balls()) {
            packing_->balls[id.index].centre = world.position(id);
            velocities_[id.index] = world.velocity(id);
        }
        scale_ = rattled ? scale_ + (scale - scale_) * result.time / duration : scale;
        return twice_energy() / (D * velocities_.size()) - 1;
    }

    [[nodiscard]] bool fits(double diameter) const {
        const Vec<D> size = packing_->size;
        return diameter < std::min({size.x, size.y, size[D - 1]});
    }

    [[nodiscard]] double twice_energy() const {
        double sum = 0;
        for (const Vec<D>& velocity : velocities_) sum += dot(velocity, velocity);
        return sum;
    }

    Packing<D>* packing_;
    double rate_;
    double diameter_ = 0;      ///< The mean, when fully grown.
    double scale_ = shrinking; ///< Of the radii so far.
    std::vector<Vec<D>> velocities_;
};

} // namespace

template <int D> double grow(Packing<D>& packing, double rate, Random& random) {
    const double scale = Growth<D>(packing, rate, random).run();
    // Pushing finds nothing to do, unless the engine let a pair sink in.
    if (scale == 1 && !push_apart(packing)) return 1 / clearance;
    return scale * scale * (D == 3 ? scale : 1);
}

template double grow(Packing<2>&, double, Random&);
template double grow(Packing<3>&, double, Random&);

} // namespace carom::make
