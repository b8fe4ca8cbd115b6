// A crew of one, in place of core/thread_pool.cpp. It keeps the C++ library's threads out of the
// modules, and with their errors `printf`.
#include "core/thread_pool.hpp"

namespace carom::detail {

class Crew::Hands {};

Crew::Crew() = default;
Crew::Crew(const Crew& /*other*/) : Crew() {}
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
Crew& Crew::operator=(const Crew& /*other*/) { return *this; }
Crew::~Crew() = default;

void Crew::allow(unsigned /*threads*/) {}
void Crew::dismiss() {}

} // namespace carom::detail
