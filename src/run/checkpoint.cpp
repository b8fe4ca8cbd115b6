#include "run/checkpoint.hpp"

#include "core/archive.hpp"
#include "formats/json/snapshot.hpp"
#include "text/errors.hpp"

namespace carom::run {
namespace {

constexpr std::uint32_t format_version = 2;

void pass(auto& io, RunRecord& record, std::vector<std::uint8_t>& measurement) {
    std::uint32_t version = format_version;
    io(version);
    if (version > format_version) throw Error("the checkpoint is from a newer carom");
    constexpr std::array resumable{formats::Format::csv, formats::Format::xyz,
                                   formats::Format::dump};
    auto format = static_cast<std::uint8_t>(
        std::find(resumable.begin(), resumable.end(), record.trajectory_format) -
        resumable.begin());
    CollisionCounts& before = record.collisions_before;
    io(record.origin, record.times.start, record.times.end, record.times.fps, record.until_rest,
       record.frames, before.ball, before.wall, before.obstacle, record.energy_start,
       record.first_gravity_change, record.simulate_seconds, format, record.trajectory,
       record.events, measurement);
    io.require(format < resumable.size(), "its checkpoint");
    record.trajectory_format = resumable.at(format);
    if (version < 2) return;
    io(before.well, record.turnover_before.poured, record.turnover_before.removed,
       record.positions);
}

} // namespace

template <int D> void write_checkpoint(std::ostream& out, const RunState<D>& state) {
    RunRecord record = state.record;
    std::vector<std::uint8_t> measurement = state.measurement.save();
    detail::Archive<false> io;
    pass(io, record, measurement);
    formats::Warnings none_that_matter;
    formats::write_snapshot(out, state.scene, none_that_matter, io.written());
}

template <int D>
RunState<D> read_checkpoint(formats::PackedScene<D>&& scene, const std::string& name) {
    try {
        RunRecord record;
        std::vector<std::uint8_t> stored;
        const std::vector<std::uint8_t> bytes = std::move(scene.checkpoint);
        detail::Archive<true> io(bytes);
        pass(io, record, stored);
        formats::LiveScene<D> live(std::move(scene));
        io.require(io.is_used_up() && record.times.start <= live.world().time(), "its checkpoint");
        auto measurement = measure::Measurement<D>::load(stored, live.world());
        return {std::move(live), record, std::move(measurement), true};
    } catch (const Error& error) {
        throw formats::InputError(name + ": " + error.what());
    }
}

template void write_checkpoint(std::ostream&, const RunState<2>&);
template void write_checkpoint(std::ostream&, const RunState<3>&);
template RunState<2> read_checkpoint(formats::PackedScene<2>&&, const std::string&);
template RunState<3> read_checkpoint(formats::PackedScene<3>&&, const std::string&);

} // namespace carom::run
