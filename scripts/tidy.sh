#!/usr/bin/env bash
# Runs clang-tidy on each source file of a finished Ninja build, unless the file has passed with
# the same text, headers, flags and checks. Run it from the top of the checkout.
#
# Usage: scripts/tidy.sh BUILD_FOLDER JOBS [--analyze]
#
# The static analyzer takes three times as long as all other checks together, and longest in
# GoogleTest's macros. So it runs only with --analyze, and not on the tests.
set -euo pipefail

build=$(readlink -f "$1")
jobs=$2
analyze=${3:-}
passed=$build/tidy-passed
mkdir -p "$passed"
checks=$(clang-tidy --version && cat .clang-tidy)

# One line for each compiled file: the source, then the headers of ours that it includes.
sources_with_headers() {
    ninja -C "$build" -t deps | awk -v root="$(pwd -P)/" '
        /^[^ ]/ { first = 1; ours = 0; next }
        /^$/ { if (ours) print ""; ours = 0; next }
        { sub(/^ +/, ""); inside = index($0, root) == 1; path = substr($0, length(root) + 1) }
        first { ours = inside && path !~ /^build/; first = 0 }
        ours && inside { printf "%s ", path }'
}

# For each file to check: its name, the checks to leave out, and the stamp that it lacks.
stale=()
count=0
while read -r -a files; do
    # Ninja also remembers files that have left the build.
    flags=$(grep -F "/${files[0]}" "$build/compile_commands.json") || continue
    count=$((count + 1))
    stamp=$({ echo "$checks $flags" && cat "${files[@]}"; } | sha256sum)
    stamp=$passed/${stamp%% *}
    if [[ -e $stamp-analyzed ]]; then
        continue
    elif [[ $analyze == --analyze && ${files[0]} != tests/* ]]; then
        stale+=("${files[0]}" "" "$stamp-analyzed")
    elif [[ ! -e $stamp ]]; then
        stale+=("${files[0]}" "-clang-analyzer-*" "$stamp")
    fi
done < <(sources_with_headers | sort -u)

if ((count == 0)); then
    echo "tidy: $build has no compiled sources" >&2
    exit 1
fi
echo "tidy: checking $((${#stale[@]} / 3)) of $count files; the others passed before" >&2
((${#stale[@]} > 0)) || exit 0

# shellcheck disable=SC2016 # The inner shell expands these.
printf '%s\0' "${stale[@]}" | xargs -0 -n 3 -P "$jobs" bash -c '
    report=$(clang-tidy --quiet -p "$0" --checks="$2" "$1" 2>&1) || { echo "$report" >&2; exit 1; }
    touch "$3"' "$build"
