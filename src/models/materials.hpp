#pragma once

#include <carom/definitions.hpp>

#include <algorithm>
#include <vector>

namespace carom::detail {

/// The pairs of materials that have values of their own.
class MaterialTable {
public:
    explicit MaterialTable(std::vector<MaterialPair> pairs = {}) : pairs_(std::move(pairs)) {
        // A heap sort, since `std::sort` would add 6 KB to the WebAssembly.
        std::partial_sort(pairs_.begin(), pairs_.end(), pairs_.end(),
                          [](const auto& one, const auto& other) { return key(one) < key(other); });
    }

    [[nodiscard]] const std::vector<MaterialPair>& pairs() const { return pairs_; }

    /// With no values if the table has none.
    [[nodiscard]] MaterialPair find(std::uint32_t a, std::uint32_t b) const {
        const MaterialPair sought{a, b};
        const auto found =
            std::partition_point(pairs_.begin(), pairs_.end(),
                                 [&](const auto& pair) { return key(pair) < key(sought); });
        return found != pairs_.end() && key(*found) == key(sought) ? *found : sought;
    }

    static std::uint64_t key(const MaterialPair& pair) {
        return std::uint64_t{std::min(pair.a, pair.b)} << 32U | std::max(pair.a, pair.b);
    }

private:
    std::vector<MaterialPair> pairs_;
};

} // namespace carom::detail
