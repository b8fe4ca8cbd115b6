// The instruction sets that Highway need not compile for. A file names its choice as
// HWY_DISABLED_TARGETS.
#pragma once

// SVE and RVV have no size at compile time, which a member of a struct needs. SSSE3 serves only
// WebAssembly: see bindings/js/wasm/CMakeLists.txt.
#define CAROM_UNFIT_TARGETS                                                                        \
    (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV |                                   \
     (HWY_SSSE3 & ~HWY_BASELINE_TARGETS))

// Every kind of AVX-512, since Highway gives a better target a lower bit.
#define CAROM_AVX_512_TARGETS (HWY_AVX2 - 1)
