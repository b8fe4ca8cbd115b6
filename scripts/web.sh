#!/usr/bin/env bash
# Builds, serves, packs, checks and measures the npm package and the page.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
package=$root/bindings/js
wasm=$root/build-web/wasm
site=$root/build-web/site
marbles=$root/examples/marbles

usage="Usage: scripts/web.sh COMMAND
  serve [--port N]   Builds the page, and serves it on loopback. This is ./carom web.
  site               Builds the page into build-web/site, for any host of static files.
  marbles [--port N] Builds examples/marbles, and serves it. This is examples/run marbles.
  library            Builds the package's files into bindings/js/dist.
  pack               Builds the npm package into dist/, and prints its path.
  test PROGRAM       Lints, and runs the tests in Node, Chromium and Firefox.
  bench PROGRAM      Measures the package beside Rapier, Planck and Matter; --large adds a larger gas.
PROGRAM is a native build of the command line, such as build/bin/carom."
serve_usage="Usage: ./carom web [--port N]
Builds the page, serves it on loopback, and prints its address. The port is 8000 if that is free."

misuse() {
    echo "$usage" >&2
    exit 2
}

# Installs the locked dependencies of the package in a folder, unless that is done.
install_locked() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
    say "installing the npm packages of ${1#"$root/"}"
    (cd "$1" && quietly npm ci --ignore-scripts --no-audit --no-fund --dry-run=false --include=dev)
}

tool() {
    (cd "$package" && "node_modules/.bin/$1" "${@:2}" >&2)
}

build_library() {
    require "${speed_needs[@]}" emscripten:emcmake nodejs:node npm:npm xz-utils:xz "$@" </dev/null
    install_locked "$package"
    # Debian's Emscripten finds its JavaScript libraries only so, unless Node is Debian's too.
    local -x NODE_PATH=${NODE_PATH:-/usr/share/nodejs}
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$package/wasm" "$wasm/CMakeCache.txt" ||
        [[ ! -e $wasm/build.ninja ]]; then
        rm -rf "$wasm"
        local options=(-DCMAKE_BUILD_TYPE=None)
        if have ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
        CXXFLAGS="" LDFLAGS="" quietly emcmake cmake -S "$package/wasm" -B "$wasm" -G Ninja "${options[@]}"
    fi
    [[ $(ninja -C "$wasm" -n) == *"no work to do"* ]] || say "building the engine as WebAssembly"
    quietly cmake --build "$wasm" --parallel "$(job_count)"
    rm -rf "$package/dist"
    tool tsc --project . --emitDeclarationOnly
    node "$package/bundle.js" "$wasm"
    cp "$root/LICENSE" "$package"
}

build_site() {
    rm -rf "$package/page/compiled" "$site"
    tool tsc --project page
    mkdir -p "$site/carom" "$site/three" "$site/built-in"
    cp -r "$package"/page/static/* "$package"/page/compiled/* "$site"
    cp "$package"/dist/*.js "$site/carom"
    local three=$package/node_modules/three
    cp "$three"/LICENSE "$three"/build/three.{core,module}.js "$site/three"
    (cd "$three/examples/jsm" &&
        cp --parents geometries/RoundedBoxGeometry.js utils/BufferGeometryUtils.js "$site/three")
    cp "$root"/scenes/*.json "$site/built-in"
    basename -s .json "$root"/scenes/*.json >"$site/built-in/index.txt"
}

build_marbles() {
    install_locked "$marbles"
    (cd "$marbles" && quietly node_modules/.bin/vite build --base ./)
}

serve() {
    say "serving the page at this address until Ctrl+C"
    exec node "$package/serve.js" "$@"
}

pack() {
    mkdir -p "$1"
    echo "$1/$(cd "$package" && npm pack --silent --ignore-scripts --pack-destination "$1")"
}

check() {
    install_locked "$package/test/tools"
    build_marbles
    tool tsc --project "$marbles"
    (cd "$marbles" && "$package/node_modules/.bin/prettier" --check --log-level warn . &&
        "$package/node_modules/.bin/eslint" --max-warnings 0 --ignore-pattern compiled . >&2)
    tool prettier --check --log-level warn .
    tool tsc --project bench --noEmit
    tool eslint --max-warnings 0 .
    clang-tidy-22 --quiet --checks='-clang-analyzer-*' "$package"/wasm/*.cpp -- \
        -std=c++20 -I"$root/include" -I"$root/src"
    rm -rf "$root/build-web/tarball"
    CAROM_TARBALL=$(pack "$root/build-web/tarball")
    export CAROM_TARBALL CAROM_SITE=$site
    cd "$package"
    node --test --test-concurrency=1 --test-reporter=spec test/*.test.js
}

use_native() {
    [[ $# == 1 && -x $1 ]] || misuse
    CAROM_NATIVE=$(readlink -f "$1")
    export CAROM_NATIVE
}

command=${1-}
shift || misuse
case $command in
serve)
    [[ $* =~ ^(-h|--help)$ ]] && echo "$serve_usage" && exit
    [[ $* =~ ^(--port[\ =][0-9]+)?$ ]] || usage=$serve_usage misuse
    build_library
    build_site
    serve "$site" "$@"
    ;;
marbles)
    [[ $* =~ ^(--port[\ =][0-9]+)?$ ]] || misuse
    build_library
    build_marbles
    serve "$marbles/dist" "$@"
    ;;
site)
    (($# == 0)) || misuse
    build_library
    build_site
    echo "$site"
    ;;
library | pack)
    (($# == 0)) || misuse
    build_library
    if [[ $command == pack ]]; then pack "$root/dist"; fi
    ;;
test)
    use_native "$@"
    build_library chromium-headless-shell:chromium-headless-shell firefox-esr:firefox-esr \
        clang-tidy-22:clang-tidy-22
    build_site
    check
    ;;
bench)
    use_native "${1-}"
    build_library
    tool tsc --project bench
    node "$package/bench/compiled/main.js" --native "$CAROM_NATIVE" "${@:2}"
    ;;
-h | --help) echo "$usage" ;;
*) misuse ;;
esac
