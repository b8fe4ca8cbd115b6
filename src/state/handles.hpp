#pragma once

#include "core/index.hpp"

#include <carom/error.hpp>

#include <string>
#include <vector>

namespace carom::detail {

/// A slot's generation is odd while it is in use, so no stale or default handle matches it.
template <class Id> class Handles {
public:
    explicit Handles(const char* noun) : noun_(noun) {}

    Id issue(Index slot) {
        if (slot == generations_.size()) generations_.push_back(0);
        return {slot, ++generations_[slot]};
    }
    void retire(Index slot) { ++generations_[slot]; }

    [[nodiscard]] Index slots() const { return static_cast<Index>(generations_.size()); }
    [[nodiscard]] bool is_used(Index slot) const { return generations_[slot] % 2 == 1; }
    [[nodiscard]] bool contains(Id id) const {
        return id.index < slots() && id == of(id.index) && is_used(id.index);
    }

    [[nodiscard]] Index slot_of(Id id) const {
        if (!contains(id)) {
            throw Error("the handle with index " + std::to_string(id.index) + " names no " + noun_ +
                        " of this world");
        }
        return id.index;
    }
    [[nodiscard]] Id of(Index slot) const { return {slot, generations_[slot]}; }
    [[nodiscard]] std::vector<Id> all() const {
        std::vector<Id> ids;
        for (Index slot = 0; slot < generations_.size(); ++slot) {
            if (is_used(slot)) ids.push_back(of(slot));
        }
        return ids;
    }

    [[nodiscard]] const std::vector<std::uint32_t>& generations() const { return generations_; }
    /// The same slots must be in use.
    void set_generations(const std::vector<std::uint32_t>& generations) {
        generations_ = generations;
    }

    void persist(auto& io) { io(generations_); }

private:
    const char* noun_;
    std::vector<std::uint32_t> generations_;
};

} // namespace carom::detail
