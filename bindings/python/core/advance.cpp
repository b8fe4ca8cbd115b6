#include "fields/lists.hpp"
#include "session.hpp"
#include "slices.hpp"
#include "validate/validate.hpp"
#include "without_gil.hpp"

namespace carom::python {
namespace {

template <int D>
AdvanceResult advance_to(Game<D>& game, double time, const AdvanceOptions& options) {
    World<D>& world = game.world();
    detail::validate_number("time", time);
    if (time < world.time()) world.advance_to(time); // For its message.
    game.events.clear();
    WithoutGil without_gil;
    return advance_in_slices(world, game.pacer, time, options, game.events,
                             [&] { without_gil.answer_signals(); });
}

template <int D>
AdvanceResult advance_by(Game<D>& game, double duration, const AdvanceOptions& options) {
    detail::validate_number("duration", duration);
    if (duration < 0) game.world().advance(duration); // For its message.
    detail::CompensatedSum steps = game.steps();
    steps.add(duration);
    const AdvanceResult result =
        advance_to(game, std::max(steps.value(), game.world().time()), options);
    if (result.stop == Stop::reached) game.steps() = steps;
    return result;
}

py::tuple advance(Session& session, bool is_duration, py::handle amount, py::handle record,
                  py::handle stop_at, bool until_rest, py::handle max_collisions,
                  py::handle max_work, py::handle threads) {
    const double number = number_from(is_duration ? "duration" : "time", amount);
    AdvanceOptions options{.record = event_types_from("record", record),
                           .stop_at = event_types_from("stop_at", stop_at),
                           .until_rest = until_rest,
                           .threads = whole32_from("threads", threads)};
    if (!max_collisions.is_none())
        options.max_collisions = whole_from("max_collisions", max_collisions);
    if (!max_work.is_none()) options.max_work = whole_from("max_work", max_work);
    const AdvanceResult result = session.write([&](auto& game) {
        return is_duration ? advance_by(game, number, options) : advance_to(game, number, options);
    });
    return py::make_tuple(result.time, interned(detail::name_of(result.stop)));
}

} // namespace

void bind_advance(SessionClass& session) {
    session.def("advance", &advance);
    session.def("set_steps", [](Session& self, double sum, double error) {
        self.write([&](auto& game) { game.steps() = {sum, error}; });
    });
}

} // namespace carom::python
