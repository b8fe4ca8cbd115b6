// What the fuzzers do with an input. The tests replay the corpus through the same functions.
#pragma once

#include <string_view>

namespace carom::fuzz {

/// Reads `bytes` with the reader of that name, which is also its folder of the corpus. Returns
/// whether they were accepted. Throws if what was accepted breaks a promise.
bool exercise(std::string_view reader, std::string_view bytes);

} // namespace carom::fuzz
