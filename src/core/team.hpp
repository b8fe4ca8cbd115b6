#pragma once

#include "core/index.hpp"
#include "core/thread_pool.hpp"

#include <algorithm>
#include <array>

namespace carom::detail {

/// The indices from `begin` up to, and without, `end`.
struct IndexRange {
    Index begin = 0;
    Index end = 0;
};

/// Shares a long loop among threads. Its parts follow from its length alone, and their results are
/// added in order, so no bit depends on how many threads there are.
class Team {
public:
    /// Each part starts at a multiple of this.
    static constexpr Index grain = 32;

    /// With no pool, the calling thread takes all parts.
    explicit Team(ThreadPool* pool = nullptr) : pool_(pool) {}

    /// Calls `job(range)` for the parts of `count` indices.
    template <class Job> void each(std::size_t count, const Job& job) const {
        const Index parts = pool_ == nullptr || most_threads == 1 ? 1 : parts_of(count);
        if (parts == 1) return job(IndexRange{0, static_cast<Index>(count)});
        run(parts, count, [&](Index /*part*/, IndexRange range) { job(range); });
    }

    /// The same, and joins what the calls return with its member `add`.
    template <class Job> [[nodiscard]] auto sum(std::size_t count, const Job& job) const {
        const Index parts = parts_of(count);
        if (parts == 1) return job(IndexRange{0, static_cast<Index>(count)});
        std::array<decltype(job(IndexRange{})), most_parts> sums;
        run(parts, count, [&](Index part, IndexRange range) { sums[part] = job(range); });
        for (Index part = 1; part < parts; ++part) sums[0].add(sums[part]);
        return sums[0];
    }

private:
    static constexpr Index least_part = 512;
    static constexpr Index most_parts = 16;

    static Index parts_of(std::size_t count) {
        Index parts = 1;
        while (parts < most_parts && count >= std::size_t{2} * parts * least_part) parts *= 2;
        return parts;
    }

    template <class Job> void run(Index parts, std::size_t count, const Job& job) const {
        const auto size = static_cast<Index>((count / parts + grain / 2) / grain * grain);
        const auto take = [&](std::size_t index, unsigned /*worker*/) {
            const auto part = static_cast<Index>(index);
            job(part, IndexRange{part * size, part + 1 == parts ? static_cast<Index>(count)
                                                                : (part + 1) * size});
        };
        if (pool_ != nullptr && most_threads > 1) return pool_->run(parts, take);
        for (Index part = 0; part < parts; ++part) take(part, 0);
    }

    ThreadPool* pool_;
};

} // namespace carom::detail
