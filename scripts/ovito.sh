#!/usr/bin/env bash
# For `./test ovito`: sends the files of the given carom through OVITO and the newest ASE.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
CAROM=$(readlink -f "$1")
export CAROM

# The test clicks through the dialogs of this version.
packages=(ovito=3.15 ase)
tools=$root/.cache/ovito

if ! [[ -e $tools/names && $(<"$tools/names") == "${packages[*]}" ]]; then
    if ! have micromamba; then
        say "skipped OVITO: it comes from conda-forge, and micromamba is not installed"
        exit
    fi
    say "fetching OVITO and ASE, about 400 MB"
    rm -rf "$tools"
    if ! quietly micromamba create -y -p "$tools" -c conda-forge --override-channels "${packages[@]}"; then
        say "skipped OVITO: conda-forge can't be reached, or has no ${packages[*]} for this machine"
        exit
    fi
    echo "${packages[*]}" >"$tools/names"
fi

"$tools/bin/python" -B "$root/tests/cli/ase_test.py"
OVITO=$tools/bin/ovito xvfb-run --auto-servernum --server-args='-noreset -screen 0 1280x900x24 -dpi 96' \
    "$tools/bin/python" -B "$root/tests/cli/ovito_test.py"
