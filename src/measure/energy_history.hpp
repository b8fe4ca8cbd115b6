#pragma once

#include "measure/results.hpp"
#include "measure/survey.hpp"
#include "measure/timetable.hpp"

namespace carom::measure {

template <int D> class EnergyHistory {
public:
    EnergyHistory() = default;
    explicit EnergyHistory(Timetable times) : times_(times) {}

    [[nodiscard]] double next_time() const { return times_.next_time(); }

    void sample(const World<D>& world, const Survey<D>& survey) {
        rows_.push_back(read(world, survey));
        times_.move_on();
    }

    /// It ends with the world's present.
    [[nodiscard]] Table table(const World<D>& world, const Survey<D>& survey) const {
        std::vector<Row> rows = rows_;
        if (!rows.empty() && rows.back()[0] < world.time()) rows.push_back(read(world, survey));
        Table table{{"time"}, {"kinetic"}, {"total"}, {"temperature"}};
        for (const Row& row : rows) {
            for (std::size_t i = 0; i < row.size(); ++i) table[i].values.push_back(row[i]);
        }
        const std::optional<SimpleGas>& gas = survey.simple_gas;
        if (rows.empty() || !gas || !gas->is_fluid() || gas->restitution == 1) return table;
        const double first = rows.front().back();
        const double rate = collision_rate(*gas, first);
        Column haff{"haff_temperature"};
        for (const Row& row : rows)
            haff.values.push_back(first * haff_share(*gas, rate, row[0] - rows.front()[0]));
        table.push_back(std::move(haff));
        return table;
    }

    void persist(auto& io) { io(times_, rows_); }

private:
    using Row = std::array<double, 4>;

    static Row read(const World<D>& world, const Survey<D>& survey) {
        const Heat<D> heat = heat_of(world, survey);
        return {world.time(), heat.kinetic_energy, world.energy(), heat.temperature};
    }

    Timetable times_;
    std::vector<Row> rows_;
};

} // namespace carom::measure
