// Says whether a world can be made.
#include <carom/carom.hpp>

#include <cstdio>

int main() {
#if defined(__x86_64__) && defined(__GNUC__)
    if (!__builtin_cpu_supports("fma") || !__builtin_cpu_supports("avx2")) {
        std::puts("-- Skipped a test of rounding: this processor has no fused multiply-add");
        return 0;
    }
#endif
    try {
        const carom::World2 world;
        std::puts("made");
    } catch (const carom::Error& error) {
        std::puts(error.what());
    }
}
