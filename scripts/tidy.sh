#!/usr/bin/env bash
# Runs clang-tidy on each source file of a finished Ninja build, unless the file has passed with
# the same text, headers, flags and checks. Run it from the top of the checkout.
#
# Usage: scripts/tidy.sh BUILD_FOLDER JOBS [--thorough]
#
# The files of a target are read as one, which is several times as fast. --thorough reads each
# file of the library, which games compile in, alone and with the static analyzer. Elsewhere that
# takes minutes in the templates of other libraries.
set -euo pipefail

build=$(readlink -f "$1")
jobs=$2
thorough=${3:-}
passed=$build/tidy-passed
mkdir -p "$passed"
checks=$(clang-tidy --version && cat .clang-tidy)

# One line for each compiled file: the source, then the headers of ours that it includes.
# A ccache with a base_dir makes their paths relative to the build folder.
sources_with_headers() {
    ninja -C "$build" -t deps | awk -v root="$(pwd -P)/" '
        /^[^ ]/ { first = 1; ours = 0; next }
        /^$/ { if (ours) print ""; ours = 0; next }
        { sub(/^ +\.\.\//, root) }
        { sub(/^ +/, ""); inside = index($0, root) == 1; path = substr($0, length(root) + 1) }
        first { ours = inside && path !~ /^build/; first = 0 }
        ours && inside { printf "%s ", path }'
}

# For each run of clang-tidy: the checks to leave out, then its files, each with the stamp it lacks.
declare -A runs
count=0
stale=0
while read -r -a files; do
    source=${files[0]}
    # Ninja also remembers files that have left the build.
    flags=$(grep -F "/$source" "$build/compile_commands.json") || continue
    count=$((count + 1))
    stamp=$({ echo "$checks $flags" && cat "${files[@]}"; } | sha256sum)
    stamp=${stamp%% *}
    deep=""
    [[ -n $thorough && $flags == *CMakeFiles/carom.dir* ]] && deep=-thorough
    [[ -e $passed/$stamp-thorough || -e $passed/$stamp$deep ]] && continue
    stale=$((stale + 1))
    # A run for each target. A file that includes itself, as Highway's users do, needs its own.
    run=$(grep -o 'CMakeFiles/[^/]*\.dir' <<<"$flags" | sort -u)
    if [[ -n $deep ]] || grep -qF "${source##*/}\"" "$source"; then run=$source; fi
    left_out="-clang-analyzer-*"
    [[ -n $deep ]] && left_out="''"
    runs[$run]="${runs[$run]:-$left_out} $source $stamp$deep"
done < <(sources_with_headers | sort -u)

if ((count == 0)); then
    echo "tidy: $build has no compiled sources" >&2
    exit 1
fi
echo "tidy: checking $stale of $count files; the others passed before" >&2
((stale > 0)) || exit 0

printf '%s\n' "${runs[@]}" | xargs -L 1 -P "$jobs" scripts/tidy_files.sh "$build"
