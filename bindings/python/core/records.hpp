// The rows of the structured arrays. carom/_arrays.py has their twins.
#pragma once

#include "values.hpp"

#include <algorithm>
#include <array>

namespace carom::python {

/// NumPy's text of a fixed length.
template <std::size_t N> std::array<char32_t, N> word_of(std::string_view text) {
    std::array<char32_t, N> word{};
    std::copy_n(text.begin(), std::min(N, text.size()), word.begin());
    return word;
}

struct ThingRecord {
    std::array<char32_t, 8> kind{};
    std::int64_t other = -1;
};

inline ThingRecord record_of(const Thing& thing) {
    if (thing.kind == Kind::ball) return {word_of<8>("ball"), handle_of(thing.ball)};
    if (thing.kind == Kind::obstacle) return {word_of<8>("obstacle"), handle_of(thing.obstacle)};
    if (thing.kind == Kind::wall) return {word_of<8>("wall"), static_cast<int>(thing.wall)};
    return {};
}

template <int D> struct EventRecord {
    double time = 0;
    std::array<char32_t, 14> type{};
    std::int64_t ball = -1;
    ThingRecord other{};
    Vec<D> point{};
    Vec<D> normal{};
    double impulse = 0;
    double closing_speed = 0;
    std::int64_t joint = -1;
};

template <int D> EventRecord<D> record_of(const Event<D>& event) {
    return {event.time,
            word_of<14>(name_of(event.type)),
            handle_of(event.ball),
            record_of(event.other),
            event.point,
            event.normal,
            event.impulse,
            event.closing_speed,
            handle_of(event.joint)};
}

template <int D> struct ContactRecord {
    std::int64_t ball = -1;
    ThingRecord other{};
    Vec<D> point{};
    Vec<D> normal{};
    Vec<D> force{};
};

template <int D> ContactRecord<D> record_of(const ContactForce<D>& contact) {
    return {handle_of(contact.ball), record_of(contact.other), contact.point, contact.normal,
            contact.force};
}

template <int D> struct CastRecord {
    ThingRecord thing{};
    double distance = 0;
    Vec<D> point{};
    Vec<D> normal{};
};

template <int D> CastRecord<D> record_of(const CastHit<D>& hit) {
    return {record_of(hit.thing), hit.distance, hit.point, hit.normal};
}

template <int D> struct LegRecord {
    double time = 0;
    Vec<D> position{};
    Vec<D> velocity{};
    Vec<D> acceleration{};
    ThingRecord hit{};
};

template <int D> LegRecord<D> record_of(const Leg<D>& leg) {
    return {leg.time, leg.position, leg.velocity, leg.acceleration, record_of(leg.hit)};
}

py::object records_of(const auto& items) {
    return rows_of(items, [](const auto& item) { return record_of(item); });
}

} // namespace carom::python
