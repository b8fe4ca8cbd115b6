#include "exercise.hpp"

#include <cstddef>
#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    carom::fuzz::exercise(CAROM_FUZZED_READER, {reinterpret_cast<const char*>(data), size});
    return 0;
}
