#include "world/validate.hpp"

#include "motion/tolerances.hpp"

#include <carom/error.hpp>

#include <cmath>
#include <locale>
#include <sstream>
#include <string>

namespace carom::detail {
namespace {

template <class... Parts> [[noreturn]] void refuse(const Parts&... parts) {
    std::ostringstream message;
    message.imbue(std::locale::classic());
    (message << ... << parts);
    throw Error(message.str());
}

void validate_positive(std::string_view name, double value, double largest) {
    if (!(value > 0) || !std::isfinite(value)) {
        refuse(name, " must be positive and finite, but is ", value);
    }
    if (value < 1 / largest || value > largest) {
        refuse(name, " must lie between ", 1 / largest, " and ", largest, ", but is ", value);
    }
}

template <int D> void validate_vector(std::string_view name, Vec<D> vector) {
    for (int axis = 0; axis < D; ++axis) validate_number(name, vector[axis]);
}

template <int D> void validate_box(const Box<D>& box) {
    validate_vector("box.min", box.min);
    validate_vector("box.max", box.max);
    for (int axis = 0; axis < D; ++axis) {
        if (box.min[axis] < box.max[axis]) continue;
        refuse("box.max must be above box.min, but along ", "xyz"[axis], " the box goes from ",
               box.min[axis], " to ", box.max[axis]);
    }
    if (box.restitution) validate_restitution("box.restitution", *box.restitution);
}

} // namespace

void validate_number(std::string_view name, double value) {
    if (!std::isfinite(value)) refuse(name, " must be finite, but has the value ", value);
    if (std::abs(value) > tolerance::largest_number) {
        refuse(name, " must stay within ", tolerance::largest_number, ", but has the value ",
               value);
    }
}

void validate_restitution(std::string_view name, double value) {
    if (!(value >= 0 && value <= 1)) refuse(name, " must lie between 0 and 1, but is ", value);
}

template <int D> void validate(const WorldDef<D>& world) {
    if (world.box) validate_box(*world.box);
    validate_vector("gravity", world.gravity);
    for (std::size_t i = 0; i < world.timeline.size(); ++i) {
        const std::string name = "timeline[" + std::to_string(i) + "].";
        validate_number(name + "time", world.timeline[i].time);
        validate_vector(name + "gravity", world.timeline[i].gravity);
    }
    validate_number("time", world.time);
    validate_restitution("restitution", world.restitution);
}

template <int D> void validate(const BallDef<D>& ball, const std::optional<Box<D>>& box) {
    validate_vector("position", ball.position);
    validate_vector("velocity", ball.velocity);
    validate_positive("radius", ball.radius, tolerance::largest_number);
    validate_positive("mass", ball.mass, tolerance::largest_mass);
    if (ball.restitution) validate_restitution("restitution", *ball.restitution);
    for (int axis = 0; box && axis < D; ++axis) {
        const double period = box->max[axis] - box->min[axis];
        if (!box->periodic[axis] || 2 * ball.radius <= period) continue;
        refuse("radius ", ball.radius, " makes the ball overlap itself: the box repeats every ",
               period, " along ", "xyz"[axis]);
    }
}

template void validate(const WorldDef<2>&);
template void validate(const WorldDef<3>&);
template void validate(const BallDef<2>&, const std::optional<Box<2>>&);
template void validate(const BallDef<3>&, const std::optional<Box<3>>&);

} // namespace carom::detail
