#!/usr/bin/env bash
# Plays generated scenes in the validating build, and names the seeds of those that break a law.
#
# Usage: scripts/hunt.sh [COUNT [FIRST_SEED]]
#        scripts/hunt.sh scenes [TIMES]
#
# A COUNT of 1 also shrinks the scene, and prints it. `scenes` plays the built-in scenes for TIMES
# their durations instead.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
cd -P "$root"

require "${test_library_needs[@]}"
configure validate build-validate
cmake --build build-validate --target hunt --parallel "$(job_count)"

hunt=build-validate/bin/hunt
if [[ ${1:-} == scenes ]]; then
    printf '%s\n' scenes/*.json | xargs -P "$(nproc)" -n 1 "$hunt" scenes "${2:-100}"
    exit
fi
count=${1:-5000}
first=${2:-0}
batch=1000
for ((done = 0; done < count; done += batch)); do
    echo "$((first + done)) $((count - done < batch ? count - done : batch))"
done | xargs -P "$(nproc)" -n 2 "$hunt" seeds
