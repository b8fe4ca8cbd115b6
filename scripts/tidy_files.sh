#!/usr/bin/env bash
# Runs clang-tidy on source files that share their flags, and stamps those that pass.
#
# Usage: scripts/tidy_files.sh BUILD_FOLDER CHECKS SOURCE STAMP [SOURCE STAMP]...
#
# Most of clang-tidy's time goes into the system headers, so the files are read as one. Two of them
# may then clash over a private name, so only a file that is checked alone can fail.
set -euo pipefail

build=$1
checks=$2
shift 2
declare -A stamps
sources=()
while (($# > 0)); do
    sources+=("$1")
    stamps[$1]=$build/tidy-passed/$2
    shift 2
done

# Leaves what clang-tidy said in `report`.
passes() {
    local source options=(--quiet -p "$build" --checks="$checks${2:+,-bugprone-suspicious-include}")
    for source in "${@:2}"; do options+=("--extra-arg=-include$PWD/$source"); done
    report=$(clang-tidy "${options[@]}" "$1" 2>&1) || return
    for source in "$@"; do touch "${stamps[$source]}"; done
}

check_alone() {
    passes "$1" && return
    echo "$report" >&2
    status=1
}

check_together() {
    if (($# == 1)); then
        check_alone "$1"
        return
    fi
    passes "$@" && return
    local source blamed=() others=()
    for source in "$@"; do
        if grep -q "/$source:[0-9]" <<<"$report"; then
            blamed+=("$source")
        else
            others+=("$source")
        fi
    done
    if ((${#blamed[@]} == 0)); then
        # The error is in a header, and every source that includes it would repeat it.
        for source in "$@"; do ((status != 0)) || check_alone "$source"; done
        return
    fi
    echo "tidy: checking alone: ${blamed[*]}" >&2
    for source in "${blamed[@]}"; do check_alone "$source"; done
    ((status != 0 || ${#others[@]} == 0)) || check_together "${others[@]}"
}

status=0
check_together "${sources[@]}"
exit "$status"
