#pragma once

#include "core/small_sets.hpp"
#include "shapes/surfaces.hpp"

#include <set>

namespace carom::detail {

/// The pieces of sensors, pockets and zones, and which balls are in which. Nothing of a mere sensor
/// may reach a path.
template <int D> class Sensors {
public:
    explicit Sensors(const std::optional<Box<D>>& box) : zones(box, first_zone) {}

    Surfaces<D> zones;
    std::vector<ZoneDef<D>> forces; ///< By obstacle, as far as the last that has been a zone.

    [[nodiscard]] std::span<const Index> around(Index ball) const {
        return ball < inside_.size() ? inside_[ball] : std::span<const Index>{};
    }
    [[nodiscard]] bool holds(Index zone, Index ball) const {
        return ball < inside_.size() && inside_.contains(ball, zone);
    }
    [[nodiscard]] bool is_in_sensor(Index ball, Index owner) const {
        const std::span<const Index> own = around(ball);
        return std::any_of(own.begin(), own.end(),
                           [&](Index zone) { return zones[zone].owner == owner; });
    }
    /// The next crossing of a ball is evaluated from its last.
    [[nodiscard]] double last_crossing(Index ball) const {
        return ball < crossed_at_.size() ? crossed_at_[ball] : -never;
    }

    void cross(Index ball, Index zone, double now) {
        make_room(ball + 1);
        crossed_at_[ball] = now;
        if (members_.erase({zone, ball}) > 0) return inside_.erase(ball, zone);
        members_.insert({zone, ball});
        inside_.insert(ball, zone);
    }

    void forget_ball(Index ball) {
        while (!around(ball).empty()) cross(ball, around(ball)[0], -never);
    }
    void forget_sensor(Index owner) {
        const auto forget = [this](auto member) {
            inside_.erase(member->second, member->first);
            return members_.erase(member);
        };
        for (const Index zone : zones.pieces_of(owner)) {
            auto member = members_.lower_bound({zone, 0});
            while (member != members_.end() && member->first == zone) member = forget(member);
        }
        for (auto member = members_.lower_bound({zones.first_triangle(), 0});
             member != members_.end();)
            member = zones[member->first].owner == owner ? forget(member) : std::next(member);
    }

    void shift_clock(double by) {
        zones.shift_clock(by);
        for (double& time : crossed_at_) time += by;
    }

    /// After the zones.
    void persist(auto& io, Index balls) {
        io(crossed_at_, members_);
        if (!io.reads) return;
        io.require(crossed_at_.size() <= balls, "its sensors");
        inside_.resize(crossed_at_.size());
        for (const auto& [zone, ball] : members_) {
            io.require(ball < inside_.size() && zones.holds(zone) && zones[zone].owner != no_index,
                       "its sensors");
            inside_.insert(ball, zone);
        }
    }

private:
    void make_room(std::size_t balls) {
        if (balls <= crossed_at_.size()) return;
        crossed_at_.resize(balls, -never);
        inside_.resize(balls);
    }

    SmallSets inside_; ///< For each ball, its zones.
    std::vector<double> crossed_at_;
    std::set<std::pair<Index, Index>> members_; ///< The same pairs by zone, for removing a sensor.
};

} // namespace carom::detail
