// The public structs in the resume part of a snapshot.
#pragma once

#include "fields/lists.hpp"

namespace carom::detail {

template <Listed T> void fields(auto& io, T& thing) {
    visit_fields(Of<T>{}, [&]<class F>(F /*field*/, auto member) {
        if constexpr (!F::is(not_in_resume)) io(thing.*member);
    });
}

template <int D> void fields(auto& io, Event<D>& event) {
    visit_fields(Of<Event<D>>{}, [&](auto /*field*/, auto member) { io(event.*member); });
    const Thing& other = event.other;
    io.require(other.kind <= Kind::obstacle && static_cast<int>(other.wall) < 2 * D, "an event");
}

} // namespace carom::detail
