#pragma once

#include <carom/world.hpp>

#include <string>
#include <vector>

namespace carom::measure {

/// Sorts the balls into kinds that are measured apart. With no names, they are not.
struct Species {
    static constexpr std::size_t most = 16;

    struct Member {
        std::uint32_t generation = 0;
        std::uint32_t species = 0;

        void persist(auto& io) { io(generation, species); }
    };

    std::vector<std::string> names{};
    std::vector<Member> of_balls{};          ///< Of those at the start, by `BallId::index`.
    std::vector<std::uint32_t> of_sources{}; ///< Of the balls that each pours later.

    [[nodiscard]] std::size_t count() const { return names.size(); }

    /// An index into `names`, or 0 if there are none.
    template <int D> [[nodiscard]] std::uint32_t of(const World<D>& world, BallId ball) const {
        if (names.empty()) return 0;
        if (ball.index < of_balls.size() && of_balls[ball.index].generation == ball.generation)
            return of_balls[ball.index].species;
        const std::optional<std::uint32_t> source = world.source(ball);
        if (!source || *source >= of_sources.size())
            throw Error("a ball was added during a measurement");
        return of_sources[*source];
    }

    /// Group 0 is all the balls, and the species follow it.
    void for_each_group_of(std::size_t species, const auto& visit) const {
        visit(std::size_t{0});
        if (!names.empty()) visit(species + 1);
    }
    /// What ends the names of a group's columns.
    [[nodiscard]] std::string suffix(std::size_t group) const {
        return group == 0 ? "" : "[" + names[group - 1] + "]";
    }

    [[nodiscard]] bool is_valid() const {
        bool valid = count() <= most;
        for (const Member& ball : of_balls) valid = valid && ball.species < count();
        for (const std::uint32_t species : of_sources) valid = valid && species < count();
        return valid;
    }

    void persist(auto& io) {
        std::vector<std::vector<std::uint8_t>> spelt;
        spelt.reserve(names.size());
        for (const std::string& name : names) spelt.emplace_back(name.begin(), name.end());
        io(spelt, of_balls, of_sources);
        names.clear();
        for (const auto& bytes : spelt) names.emplace_back(bytes.begin(), bytes.end());
        io.require(is_valid(), "its measurements");
    }
};

} // namespace carom::measure
