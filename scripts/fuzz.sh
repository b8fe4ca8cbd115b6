#!/usr/bin/env bash
# Runs libFuzzer on the readers, all at once, under the sanitizers.
#
# Usage: scripts/fuzz.sh [SECONDS [READER]...]
#
# What it learns, its logs and the inputs that fail stay in build-fuzz/READER.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
cd -P "$root"

seconds=${1:-600}
readers=("${@:2}")
((${#readers[@]} > 0)) || mapfile -t readers < <(ls tests/fuzz/corpus)

require clang:clang++ libclang-rt-dev:/usr/share/doc/libclang-rt-dev python3:python3 \
    "${test_library_needs[@]}" "${gsd_needs[@]}"
configure fuzz build-fuzz
cmake --build build-fuzz --target fuzzers carom_cli --parallel "$(job_count)"

# The corpus's snapshots are of other revisions of the physics, so none of them reaches the reader of
# the resume part.
mkdir -p build-fuzz/snapshot/corpus
for snapshot in tests/fuzz/corpus/snapshot/*.carom; do
    name=$(basename "$snapshot")
    [[ $name == bad-* ]] ||
        quietly build-fuzz/bin/carom convert "$snapshot" "build-fuzz/snapshot/corpus/$name"
done

declare -A processes
for reader in "${readers[@]}"; do
    folder=build-fuzz/$reader
    mkdir -p "$folder/corpus"
    nice -n 19 "build-fuzz/bin/fuzz-$reader" "$folder/corpus" "tests/fuzz/corpus/$reader" \
        -max_total_time="$seconds" -timeout=120 -malloc_limit_mb=100 -print_funcs=0 \
        -artifact_prefix="$folder/" &>"$folder/log" &
    processes[$reader]=$!
done

status=0
for reader in "${readers[@]}"; do
    log=build-fuzz/$reader/log
    if wait "${processes[$reader]}"; then
        say "$reader: $(grep '^Done' "$log")"
    else
        say "$reader: failed; see $log"
        status=1
    fi
done
exit "$status"
