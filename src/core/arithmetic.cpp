#include "core/arithmetic.hpp"

#include <carom/error.hpp>

namespace carom::detail {
namespace {

bool rounds_each_step() {
#ifdef CAROM_HIGHWAY
    if (!vector_code_rounds_each_step()) return false;
#endif
    // Each is read anew, so that the compiler can neither work this out nor share a product.
    const volatile double tiny = rounding_probe;
    const volatile double above = 1 + tiny;
    const volatile double below = 1 - tiny;
    const bool unfused = above * below - 1 == 0;
    const bool in_order = (1 + tiny * tiny) - 1 == 0;
    return unfused && in_order;
}

} // namespace

void require_plain_rounding() {
    static const bool plain = rounds_each_step();
    if (plain) return;
    throw Error(
        "this build of carom fuses or reorders arithmetic, so its results would differ from "
        "other builds'; compile it with -fno-fast-math -ffp-contract=off");
}

} // namespace carom::detail
