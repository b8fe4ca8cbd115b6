// What `carom run` does: a run that measures, and its summary.
#include "formats/reports/summary.hpp"
#include "measure/in_play.hpp"
#include "measure/measurement.hpp"
#include "scene/rest_watch.hpp"
#include "session.hpp"
#include "slices.hpp"
#include "validate/validate.hpp"
#include "without_gil.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace carom::python {
namespace {

using measure::Quantity;

/// In the order of `Quantity`.
constexpr std::array<std::string_view, 4> table_names{"rdf", "msd", "speeds", "energy"};

struct Request {
    std::optional<double> until{};
    bool until_rest = false;
    std::optional<double> warmup{};
    std::uint32_t threads = 1;
    measure::Plan plan{}; ///< But for its times.
};

struct Report {
    formats::Summary summary{};
    std::vector<measure::Table> tables{};
};

Quantity quantity_from(py::handle name) {
    const std::string word = PyUnicode_Check(name.ptr()) ? name.cast<std::string>() : "";
    const auto* found = std::find(table_names.begin(), table_names.end(), word);
    if (found == table_names.end()) refuse("a table", "rdf, msd, speeds or energy", name);
    return static_cast<Quantity>(found - table_names.begin());
}

std::optional<double> optional_number_from(std::string_view name, py::handle value) {
    if (value.is_none()) return std::nullopt;
    const double number = number_from(name, value);
    detail::validate_number(name, number);
    return number;
}

measure::Plan plan_of(const Request& request, double now, double duration) {
    measure::Plan plan = request.plan;
    plan.start = request.warmup.value_or(now);
    plan.end = request.until.value_or(now + duration);
    if (plan.end < now)
        throw Error(fmt::format("until {} is before the world's time, {}", plan.end, now));
    if (request.until_rest) plan.end = measure::first_guess_of_end(plan.start, plan.end - now);
    if (plan.start < now || plan.start > plan.end) {
        throw Error(fmt::format("warmup must be a time from {} to the end of the run, not {}", now,
                                plan.start));
    }
    return plan;
}

template <int D>
void run_to_end(Game<D>& game, measure::Measurement<D>& measurement, const Request& request,
                WithoutGil& without_gil) {
    World<D>& world = game.world();
    std::optional<formats::RestWatch<D>> watch;
    if (request.until_rest) watch.emplace(game);
    const AdvanceOptions options{.until_rest = request.until_rest, .threads = request.threads};
    const auto between_slices = [&] { without_gil.answer_signals(); };
    game.events.clear();
    for (;;) {
        const double end = watch ? watch->next_look() : measurement.plan().end;
        const AdvanceResult result =
            advance_in_slices(world, game.pacer, std::min(end, measurement.next_time()), options,
                              game.events, between_slices);
        between_slices();
        measurement.sample(world);
        if (result.stop == Stop::rest) return;
        if (result.time < end) continue;
        if (!watch) return;
        watch->look();
    }
}

template <int D> Report report_on_run(Game<D>& game, const Request& request) {
    WithoutGil without_gil;
    const World<D>& world = game.world();
    measure::Measurement<D> measurement(world, plan_of(request, world.time(), game.duration()));
    const CollisionCounts before = world.collision_counts();
    const double energy_start = world.energy();
    const double seconds_before = game.pacer.seconds();
    run_to_end(game, measurement, request, without_gil);

    const CollisionCounts after = world.collision_counts();
    const std::size_t pocketed = measure::pocketed_count(world);
    Report report{{.balls = world.ball_count(),
                   .time = world.time(),
                   .collisions = {after.ball - before.ball, after.wall - before.wall,
                                  after.obstacle - before.obstacle},
                   .energy_start = energy_start,
                   .energy_end = world.energy(),
                   .asleep = world.asleep_count() - pocketed,
                   .pocketed = pocketed,
                   .max_overlap = world.max_overlap(),
                   .simulate_seconds = game.pacer.seconds() - seconds_before,
                   .averages = measurement.averages(world)}};
    for (const Quantity quantity : request.plan.tables)
        report.tables.push_back(measurement.table(world, quantity));
    return report;
}

py::tuple measured_run(Session& session, py::handle until, bool until_rest, py::handle warmup,
                       const py::list& tables, py::handle samples, py::handle rdf_range,
                       py::handle rdf_bin, py::handle threads) {
    Request request{.until = optional_number_from("until", until),
                    .until_rest = until_rest,
                    .warmup = optional_number_from("warmup", warmup),
                    .threads = whole32_from("threads", threads),
                    .plan = {.samples = whole_from("samples", samples),
                             .rdf_range = optional_number_from("rdf_range", rdf_range),
                             .rdf_bin = optional_number_from("rdf_bin", rdf_bin)}};
    for (const py::handle name : tables) request.plan.tables.push_back(quantity_from(name));
    const Report report = session.write([&](auto& game) { return report_on_run(game, request); });

    py::list results;
    for (const measure::Table& table : report.tables) {
        const py::dict columns;
        for (const measure::Column& column : table)
            columns[text_of(column.name)] = rows_of(column.values, [](double x) { return x; });
        results.append(columns);
    }
    return py::make_tuple(formats::as_json(report.summary), results);
}

} // namespace

void bind_run(SessionClass& session) { session.def("run", &measured_run); }

} // namespace carom::python
