#!/usr/bin/env bash
# Builds tests/platforms/play_scenes.cpp in several ways, and compares the hashes that it prints.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

usage="Usage: scripts/platforms.sh [--windows]
Checks that GCC and Clang, debug and release, on x86-64 and on Arm under qemu give the same bits,
that clang-cl does not fuse multiply-adds, and that an older libc++ serves to read numbers.
--windows adds a MinGW build under Wine. The builds and their outputs stay in build-gcc-debug and so on."

builds=(gcc-debug gcc-release clang-debug clang-release arm-release)
needs=(clang:clang++ llvm:llvm-ar libc++-dev:/usr/share/doc/libc++-dev
    g++-aarch64-linux-gnu:aarch64-linux-gnu-g++ qemu-user:qemu-aarch64)
case $* in
"") ;;
--windows)
    builds+=(windows-release)
    needs+=(g++-mingw-w64-x86-64-posix:x86_64-w64-mingw32-g++-posix wine:wine wine64:/usr/lib/wine/wine64)
    ;;
-h | --help) echo "$usage" && exit 0 ;;
*) echo "$usage" >&2 && exit 2 ;;
esac

# Leaves the program's output in the build's folder, as hashes.txt.
play() {
    local name=$1 folder=$root/build-$1
    local compiler=g++ flags=() options=() libraries=(-static) runner=() program=play_scenes
    case $name in
    clang-*)
        compiler=clang++
        # Clang then fuses multiply-adds where it may, even unoptimised, as it does on Arm.
        if grep -qsw fma /proc/cpuinfo; then flags=(-mfma); fi
        ;;
    arm-*) compiler=aarch64-linux-gnu-g++ options=(-DCMAKE_SYSTEM_NAME=Linux) runner=(qemu-aarch64) ;;
    windows-*)
        compiler=x86_64-w64-mingw32-g++-posix options=(-DCMAKE_SYSTEM_NAME=Windows) program+=.exe
        runner=(env WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" wine)
        ;;
    esac
    if [[ $name == *-release ]]; then flags+=(-O2 -DNDEBUG); else flags+=(-O0); fi
    if have ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi

    if [[ $name == gcc-release ]]; then
        # The library as it ships, which alone has SIMD. ccache has it from ./test.
        options+=(-DCMAKE_BUILD_TYPE=Release -DCAROM_WERROR=ON)
        if have_header hwy/highway.h; then libraries=(-lhwy); fi
    else
        options+=(-DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER="$compiler"
            -DCMAKE_CXX_FLAGS="${flags[*]}" -DCAROM_SIMD=OFF -DCMAKE_UNITY_BUILD=ON)
    fi
    quietly cmake -S "$root" -B "$folder" -G Ninja -DCAROM_BUILD_APPS=OFF "${options[@]}"
    quietly cmake --build "$folder" --parallel "$(job_count)"
    "$compiler" -std=c++20 "${flags[@]}" -I"$root/include" "$root/tests/platforms/play_scenes.cpp" \
        "$folder/src/libcarom.a" "${libraries[@]}" -o "$folder/$program"
    "${runner[@]}" "$folder/$program" | tr -d '\r' >"$folder/hashes.txt"
}

check_clang_cl() {
    local folder=$root/build-clang-cl
    mkdir -p "$folder"
    # Clang acts as clang-cl under that name.
    ln -sf "$(command -v clang++)" "$folder/clang-cl"
    quietly cmake -S "$root/tests/platforms/clang_cl" -B "$folder" -G Ninja \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER="$folder/clang-cl" \
        -DCMAKE_AR="$(clang++ -print-prog-name=llvm-lib)"
    quietly cmake --build "$folder"
    [[ $(objdump -d "$folder/CMakeFiles/sum.dir/sum.cpp.obj") == *vmulsd*vaddsd* ]] && return
    say "clang-cl fuses multiply-adds with our flags"
    exit 1
}

# Before version 20, as on most Macs, libc++ has `from_chars` only for whole numbers.
check_older_libcxx() {
    grep -rlZ --include='*.[ch]pp' std::from_chars "$root"/{apps,src} |
        xargs -0 -n 1 -P "$(job_count)" clang++ -std=c++20 -stdlib=libc++ -fsyntax-only -w -x c++ \
            -DCAROM_VERSION='""' -I"$root"/{include,src,apps}
}

require "${needs[@]}" </dev/null
check_clang_cl
check_older_libcxx
status=0
first=$root/build-${builds[0]}/hashes.txt
for name in "${builds[@]}"; do
    say "[$SECONDS s] $name"
    play "$name"
    diff -u "$first" "$root/build-$name/hashes.txt" >&2 || status=1
done
if ((status != 0)); then
    say "the builds differ"
    exit 1
fi
cat "$first"
say "[$SECONDS s] all ${#builds[@]} builds give these hashes"
