#!/usr/bin/env bash
# Builds the Python package, and checks it as its users would meet it.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

usage="Usage: scripts/python.sh wheel|test
wheel builds the wheel into dist/, and prints its path.
test lints the package, installs it from a wheel and from a git URL, and runs its tests. It leaves
an environment with the package in build-wheel/env, and wants build-test/bin/carom to compare with.
PYTHON names the interpreter; the default is /usr/bin/python3."

python=${PYTHON:-/usr/bin/python3}
build=$root/build-wheel
tools=$root/.cache/python-tools
debian=/usr/lib/python3/dist-packages
wheel_needs=(
    python3-dev:/usr/bin/python3-config
    python3-venv:/usr/share/doc/python3-venv
    "python3-pip:$debian/pip"
    "python3-numpy:$debian/numpy"
    "python3-tqdm:$debian/tqdm"
    pybind11-dev:/usr/include/pybind11
    "${picture_needs[@]}"
)
test_needs=(
    ccache:ccache clang-tidy-22:clang-tidy-22 git:git
    "${gsd_needs[@]}"
    "mypy:$debian/mypy"
    "python3-pytest:$debian/pytest"
    "python3-distributed:$debian/distributed"
    "python3-matplotlib:$debian/matplotlib"
    "python3-pil:$debian/PIL"
)
# Debian has neither the build's back end nor the linter.
tool_names=("scikit-build-core>=1.1,<2" "ruff>=0.16,<0.17" "packaging>=23.2" "pathspec>=0.12")

# Leaves ruff in $tools/bin, and the back end in $tools/modules.
fetch_tools() {
    [[ -e $tools/names && $(<"$tools/names") == "${tool_names[*]}" ]] && return
    say "fetching scikit-build-core and ruff"
    rm -rf "$tools"
    if have micromamba; then
        quietly micromamba create -y -p "$tools" -c conda-forge --override-channels --no-deps \
            "${tool_names[@]}"
    else
        quietly "$python" -m pip install --target "$tools" "${tool_names[@]}"
    fi
    local back_end
    back_end=$(find "$tools" -maxdepth 4 -name scikit_build_core -print -quit)
    ln -sr "$(dirname "$back_end")" "$tools/modules"
    echo "${tool_names[*]}" >"$tools/names"
}

# Runs a pip that builds carom with those tools, in a folder as deep as build-test is.
pip_with_tools() {
    PYTHONPATH=$tools/modules CMAKE_BUILD_PARALLEL_LEVEL=$(job_count) SKBUILD_BUILD_DIR=build-wheel \
        quietly "$1" -m pip "${@:2}" --no-build-isolation --no-index
}

build_wheel() {
    say "[$SECONDS s] building the wheel"
    rm -f "$1"/carom-*.whl
    pip_with_tools "$python" wheel --no-deps --wheel-dir "$1" "$root"
}

# An environment that has NumPy, tqdm and nothing else.
make_bare_environment() {
    local name folder packages
    "$python" -m venv "$1"
    packages=$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
    for name in numpy tqdm; do
        folder=$("$python" -c "import $name; print($name.__path__[0])")
        ln -s "$folder"* "$packages"
    done
}

run_readme_example() {
    (cd "$1" && bin/python -I "$root/tests/python/documented.py" "$root/README.md")
}

check_installs() {
    say "[$SECONDS s] installing the wheel"
    make_bare_environment "$work/from-wheel"
    quietly "$work/from-wheel/bin/pip" install --no-index "$build"/carom-*.whl
    run_readme_example "$work/from-wheel"

    if ! [[ -e $root/.git ]]; then
        say "this is no git checkout, so pip can't install from its URL"
        return
    fi
    say "[$SECONDS s] installing the last commit from its git URL"
    make_bare_environment "$work/from-git"
    TMPDIR=$work CCACHE_BASEDIR=$work \
        pip_with_tools "$work/from-git/bin/python" install "git+file://$root@$(git rev-parse HEAD)"
    run_readme_example "$work/from-git"
}

lint() {
    say "[$SECONDS s] ruff, mypy and clang-tidy"
    "$tools/bin/ruff" check
    "$tools/bin/ruff" format --check
    "$python" -m mypy
    quietly clang-tidy-22 --quiet -p "$build" --checks='-clang-analyzer-*' --extra-arg=-Wno-error \
        --header-filter=/bindings/python/core/ "$build"/bindings/python/CMakeFiles/_core.dir/Unity/*.cxx
}

run_tests() {
    say "[$SECONDS s] pytest"
    rm -rf "$build/env"
    "$python" -m venv --system-site-packages --without-pip "$build/env"
    quietly "$build/env/bin/python" -m pip install --no-index "$build"/carom-*.whl
    CAROM=${CAROM:-$root/build-test/bin/carom} "$build/env/bin/python" -B -m pytest -q -rfEs
}

cd -P "$root"
case $* in
wheel)
    require "${wheel_needs[@]}" </dev/null
    fetch_tools
    build_wheel "$root/dist"
    ls "$root"/dist/carom-*.whl
    ;;
test)
    require "${wheel_needs[@]}" "${test_needs[@]}" </dev/null
    fetch_tools
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    # With build-test's flags, relative paths and name of the compiler, ccache has all but the module.
    export CXX=${CXX:-c++}
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CMAKE_ARGS=-DCAROM_WERROR=ON
    build_wheel "$build"
    check_installs
    run_tests
    lint
    say "[$SECONDS s] the Python package has passed"
    ;;
-h | --help) echo "$usage" ;;
*) echo "$usage" >&2 && exit 2 ;;
esac
