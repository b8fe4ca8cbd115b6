// A snapshot is a signature of 8 bytes, the version and the dimensions in 4 each, the attachment,
// the contents, and the checksum of all that in 4.
#include "world/snapshot.hpp"

#include "world/snapshot_fields.hpp"

namespace carom::detail {
namespace {

/// As in PNG, a transfer that changes line ends or drops the eighth bit spoils it.
constexpr std::array<std::uint8_t, 8> signature{0x89, 'c', 'a', 'r', 'o', 'm', '\r', '\n'};
constexpr std::uint32_t format_version = 1;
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

/// What lies between the header and the checksum.
std::span<const std::uint8_t> body_of(std::span<const std::uint8_t> snapshot,
                                      std::uint32_t dimensions) {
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
    return snapshot.subspan(header_size, checked - header_size);
}

} // namespace

// Eight bytes at a time: table k holds the remainder of a byte that k zeros follow.
std::uint32_t checksum(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t stride = 8;
    static constexpr auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, stride> remainders{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t remainder = byte;
            for (auto& table : remainders) {
                for (int bit = 0; bit < 8; ++bit)
                    remainder = remainder >> 1U ^ (remainder & 1U) * 0xedb88320;
                table[byte] = remainder;
            }
        }
        return remainders;
    }();
    std::uint32_t sum = ~0U;
    for (; bytes.size() >= stride; bytes = bytes.subspan(stride)) {
        const std::uint64_t carried = std::exchange(sum, 0);
        for (std::size_t i = 0; i < stride; ++i)
            sum ^= tables[stride - 1 - i][(bytes[i] ^ carried >> (8 * i)) & 0xffU];
    }
    for (const std::uint8_t byte : bytes) sum = sum >> 8U ^ tables[0][(sum ^ byte) & 0xffU];
    return ~sum;
}

template <int D>
std::vector<std::uint8_t> save_snapshot(const WorldState<D>& state, std::string_view attachment) {
    Archive<false> io;
    Header header{.dimensions = D};
    std::vector<char> attached(attachment.begin(), attachment.end());
    WorldDef<D> settings = state.engine.settings();
    // The lists of fields also serve the reader.
    auto& unchanged = const_cast<WorldState<D>&>(state);
    io(header, attached, settings, unchanged.engine, unchanged.steps.sum, unchanged.steps.error);
    std::uint32_t sum = checksum(io.written());
    io(sum);
    return std::move(io.written());
}

template <int D>
WorldState<D> load_snapshot(std::span<const std::uint8_t> snapshot, std::string* attachment) {
    Archive<true> io(body_of(snapshot, D));
    std::vector<char> attached;
    WorldDef<D> settings;
    io(attached, settings);
    validate(settings);
    WorldState<D> state{Engine<D>(settings), {}};
    io(state.engine, state.steps.sum, state.steps.error);
    io.require(state.steps.value() <= settings.time, "its clock");
    io.require(io.is_used_up(), "its length");
    if (attachment != nullptr) attachment->assign(attached.begin(), attached.end());
    return state;
}

template std::vector<std::uint8_t> save_snapshot(const WorldState<2>&, std::string_view);
template std::vector<std::uint8_t> save_snapshot(const WorldState<3>&, std::string_view);
template WorldState<2> load_snapshot(std::span<const std::uint8_t>, std::string*);
template WorldState<3> load_snapshot(std::span<const std::uint8_t>, std::string*);

} // namespace carom::detail

int carom::snapshot_dimensions(std::span<const std::uint8_t> snapshot) {
    const auto header = detail::header_of(snapshot);
    // Damage is for `load` to report.
    return !header ? 0 : header->dimensions == 3 ? 3 : 2;
}
