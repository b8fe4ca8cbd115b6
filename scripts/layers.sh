#!/usr/bin/env bash
# Checks that each folder of src/ includes only itself and the folders that the table in
# docs/design.md lists before it, and that the table lists them all.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../src"

# shellcheck disable=SC2016 # The program is awk's.
find . -mindepth 2 -name '*.[ch]pp' -print0 | xargs -0 awk '
    function folder_of(path) { sub(/^\.\//, "", path); sub(/\/?[^\/]*$/, "", path); return path }
    function fail(why) { print "src/" substr(FILENAME, 3) ":" FNR ": " why; failed = 1 }
    NR == FNR { if (match($0, /^\| `src\/[a-z_\/]+/)) rank[substr($0, 8, RLENGTH - 7)] = FNR; next }
    FNR == 1 {
        own = folder_of(FILENAME)
        if (!(own in rank)) fail("docs/design.md does not list the folder " own)
    }
    /^#include "/ && own in rank {
        split($0, words, "\"")
        used = folder_of(words[2])
        if (!(used in rank) || rank[used] > rank[own]) fail(own " may not include " words[2])
    }
    END { exit failed }' ../docs/design.md >&2
