// Snapshots from files, and altered ones whose checksum still matches.
#pragma once

#include "core/checksum.hpp"

#include <carom/world.hpp>

#include <fstream>

namespace carom::test {

using Bytes = std::vector<std::uint8_t>;

inline Bytes bytes_in(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline Bytes with_checksum_repaired(Bytes snapshot) {
    snapshot.resize(snapshot.size() - 4);
    const std::uint32_t sum = detail::checksum(snapshot);
    for (unsigned byte = 0; byte < 4; ++byte)
        snapshot.push_back(static_cast<std::uint8_t>(sum >> 8 * byte));
    return snapshot;
}

/// As a later revision of the physics might have saved it, so that only its durable part counts.
template <int D> Bytes saved_by_another_revision(const World<D>& world, std::string_view attached) {
    Bytes snapshot = world.save(attached);
    constexpr std::size_t place_of_revision = 16;
    ++snapshot[place_of_revision];
    return with_checksum_repaired(snapshot);
}

} // namespace carom::test
