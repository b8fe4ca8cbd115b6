#pragma once

#include "measure/heat.hpp"
#include "measure/results.hpp"
#include "measure/timetable.hpp"

#include <algorithm>

namespace carom::measure {

template <int D> class EnergyHistory {
public:
    EnergyHistory() = default;
    explicit EnergyHistory(Timetable times) : times_(times) {}

    [[nodiscard]] double next_time() const { return times_.next_time(); }

    void sample(const Subject<D>& subject) {
        rows_.push_back(read(subject));
        times_.move_on();
    }

    /// It ends with the world's present.
    [[nodiscard]] Table table(const Subject<D>& subject) const {
        std::vector<Row> rows = rows_;
        if (!rows.empty() && rows.back()[0] < subject.world.time()) rows.push_back(read(subject));
        Table table{{"time"}, {"kinetic"}, {"total"}};
        for (std::size_t group = 0; group <= subject.species.count(); ++group)
            table.push_back({"temperature" + subject.species.suffix(group)});
        for (const Row& row : rows) {
            for (std::size_t i = 0; i < row.size(); ++i) table[i].values.push_back(row[i]);
        }
        const std::optional<SimpleGas>& gas = subject.survey.simple_gas;
        if (rows.empty() || !gas || !gas->is_fluid() || gas->restitution == 1) return table;
        const double first = rows.front()[usual_columns - 1];
        const double rate = collision_rate(*gas, first);
        Column haff{"haff_temperature"};
        for (const Row& row : rows)
            haff.values.push_back(first * haff_share(*gas, rate, row[0] - rows.front()[0]));
        table.insert(table.begin() + usual_columns, std::move(haff));
        return table;
    }

    [[nodiscard]] bool fits(const Species& species) const {
        return std::all_of(rows_.begin(), rows_.end(), [&](const Row& row) {
            return row.size() == usual_columns + species.count();
        });
    }
    void persist(auto& io) { io(times_, rows_); }
    void read_version_2(auto& io, const World<D>& /*world*/) {
        std::vector<std::array<double, usual_columns>> rows;
        io(times_, rows);
        for (const auto& row : rows) rows_.emplace_back(row.begin(), row.end());
    }

private:
    static constexpr std::size_t usual_columns = 4;
    using Row = std::vector<double>; ///< The temperatures of the species follow the usual columns.

    static Row read(const Subject<D>& subject) {
        const Heat<D> heat = heat_of(subject);
        Row row{subject.world.time(), heat.kinetic_energy, subject.world.energy(),
                heat.temperature};
        for (const double temperature : heat.species_temperatures) row.push_back(temperature);
        return row;
    }

    Timetable times_;
    std::vector<Row> rows_;
};

} // namespace carom::measure
