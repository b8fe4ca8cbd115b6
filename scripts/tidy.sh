#!/usr/bin/env bash
# Runs clang-tidy for `./test tidy`. Version 22 is the first that leaves the system's headers out,
# which took most of the time.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
cd -P "$root"

configure tidy build-tidy
quietly cmake --preset tidy
tidy=(run-clang-tidy-22 -p build-tidy -j "$(job_count)" -quiet -hide-progress)

# Each file of the library, which games compile in, is read alone and with the static analyzer.
# Elsewhere that takes minutes in the templates of other libraries, and a target's files are read as one.
library=$(grep -oP '/carom\.dir/.* -c .*\K/src/[^"\\]*' build-tidy/compile_commands.json | paste -sd '|')
status=0
"${tidy[@]}" -checks='-clang-analyzer-*,-clang-diagnostic-shadow' "^(?!.*($library|/built_in_scenes.cpp))" || status=1
"${tidy[@]}" "$library" || status=1
exit "$status"
