// A snapshot is a signature of 8 bytes; the format's version, the dimensions and the revision of
// the physics in 4 each; the attachment and the durable part, each after its size in 8; the resume
// part; and the checksum of all that in 4. Version 1 has no revision, and after the attachment only
// what `read_version_1` takes.
#include "snapshot/snapshot.hpp"

#include "snapshot/durable.hpp"
#include "snapshot/resume.hpp"
#include "snapshot/version_1.hpp"

namespace carom::detail {
namespace {

using Bytes = std::span<const std::uint8_t>;

/// As in PNG, a transfer that changes line ends or drops the eighth bit spoils it.
constexpr std::array<std::uint8_t, 8> signature{0x89, 'c', 'a', 'r', 'o', 'm', '\r', '\n'};
constexpr std::uint32_t format_version = 2;
constexpr std::size_t header_size = 16;
constexpr std::size_t checksum_size = 4;

struct Header {
    std::array<std::uint8_t, 8> start = signature;
    std::uint32_t version = format_version;
    std::uint32_t dimensions = 0;

    void persist(auto& io) { io(start, version, dimensions); }
};

std::optional<Header> header_of(std::span<const std::uint8_t> snapshot) {
    if (snapshot.size() < header_size) return std::nullopt;
    Header header;
    Archive<true>{snapshot}(header);
    return header.start == signature ? std::optional(header) : std::nullopt;
}

/// Throws unless the snapshot is whole, and of a kind that can be read.
Header checked_header(Bytes snapshot, std::uint32_t dimensions) {
    const std::optional<Header> header = header_of(snapshot);
    if (!header) throw Error("this is not a carom snapshot");
    if (header->version > format_version) {
        throw Error("the snapshot has format version " + std::to_string(header->version) +
                    ", so it is damaged or from a newer carom; this one reads up to " +
                    std::to_string(format_version));
    }
    const std::size_t checked = snapshot.size() - checksum_size;
    std::uint32_t expected = 0;
    Archive<true>{snapshot.last(checksum_size)}(expected);
    if (checked < header_size || header->version == 0 ||
        checksum(snapshot.first(checked)) != expected) {
        throw Error("the snapshot is damaged or cut short: its checksum does not match");
    }
    if (header->dimensions != dimensions) {
        throw Error("the snapshot holds a world of " + std::to_string(header->dimensions) +
                    " dimensions, not " + std::to_string(dimensions));
    }
    return *header;
}

struct Parts {
    std::uint32_t revision = 1;
    Bytes attachment;
    std::optional<Bytes> durable;
    Bytes rest;
};

Parts parts_of(const Header& header, Bytes snapshot) {
    Archive<true> io(snapshot.subspan(header_size, snapshot.size() - header_size - checksum_size));
    Parts parts;
    if (header.version > 1) io(parts.revision);
    parts.attachment = io.take(io.count(0));
    if (header.version > 1) parts.durable = io.take(io.count(0));
    parts.rest = io.take(io.left());
    return parts;
}

template <int D> WorldImpl<D> resume(Bytes resume_part, Bytes durable) {
    Archive<true> io(resume_part);
    WorldDef<D> settings;
    io(settings);
    validate(settings);
    WorldImpl<D> world{Engine<D>(settings), {}};
    // Meshes are large, so only the durable part holds them.
    std::vector<TurnedObstacle<D>> described;
    world.engine.persist(io, [&](std::size_t place, ObstacleDef<D>& mesh) {
        if (described.empty()) described = read_durable<D>(durable).obstacles;
        io.require(place < described.size(), "its obstacles");
        mesh.vertices = described[place].vertices;
        mesh.triangles = described[place].triangles;
    });
    io(world.steps.sum, world.steps.error);
    io.require(world.steps.value() <= settings.time, "its clock");
    io.require(io.is_used_up(), "its length");
    return world;
}

} // namespace

template <int D>
std::vector<std::uint8_t> save_snapshot(const WorldImpl<D>& world, std::string_view attachment) {
    constexpr std::size_t usual_bytes = 2048;
    constexpr std::size_t usual_bytes_per_ball = 160 * D;
    Archive<false> io;
    io.reserve(usual_bytes + attachment.size() + usual_bytes_per_ball * world.engine.size());
    Header header{.dimensions = D};
    std::uint32_t revision = physics_revision;
    std::vector<char> attached(attachment.begin(), attachment.end());
    std::uint64_t durable_size = 0;
    io(header, revision, attached, durable_size);
    const std::size_t start = io.size();
    write_durable(io, world);
    io.amend(start - sizeof durable_size, io.size() - start, sizeof durable_size);

    WorldDef<D> settings = world.engine.settings();
    // The lists of fields also serve the reader.
    auto& unchanged = const_cast<WorldImpl<D>&>(world);
    io(settings, unchanged.engine, unchanged.steps.sum, unchanged.steps.error);
    std::uint32_t sum = checksum(io.written());
    io(sum);
    return std::move(io.written());
}

template <int D>
WorldImpl<D> load_snapshot(std::span<const std::uint8_t> snapshot, std::string* attachment) {
    const Parts parts = parts_of(checked_header(snapshot, D), snapshot);
    WorldImpl<D> world = parts.durable && parts.revision == physics_revision
                             ? resume<D>(parts.rest, *parts.durable)
                             : rebuild(parts.durable ? read_durable<D>(*parts.durable)
                                                     : read_version_1<D>(parts.rest));
    if (attachment != nullptr) attachment->assign(parts.attachment.begin(), parts.attachment.end());
    return world;
}

std::span<const std::uint8_t> durable_part(std::span<const std::uint8_t> snapshot) {
    return parts_of({}, snapshot).durable.value_or(Bytes{});
}

template std::vector<std::uint8_t> save_snapshot(const WorldImpl<2>&, std::string_view);
template std::vector<std::uint8_t> save_snapshot(const WorldImpl<3>&, std::string_view);
template WorldImpl<2> load_snapshot(std::span<const std::uint8_t>, std::string*);
template WorldImpl<3> load_snapshot(std::span<const std::uint8_t>, std::string*);

} // namespace carom::detail

int carom::snapshot_dimensions(std::span<const std::uint8_t> snapshot) {
    const auto header = detail::header_of(snapshot);
    // Damage is for `load` to report.
    return !header ? 0 : header->dimensions == 3 ? 3 : 2;
}

std::uint32_t carom::snapshot_revision(std::span<const std::uint8_t> snapshot) {
    const auto header = detail::header_of(snapshot);
    if (header && header->version == 1) return 1;
    std::uint32_t revision = 0;
    if (header && snapshot.size() >= detail::header_size + sizeof revision)
        detail::Archive<true>{snapshot.subspan(detail::header_size)}(revision);
    return revision;
}
