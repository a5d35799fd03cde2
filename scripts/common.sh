# shellcheck shell=bash
# Sourced by every script: moves to the repository's root, and installs what is missing.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." || exit

building=(g++ cmake ninja-build libtbb-dev libbenchmark-dev libcli11-dev libfmt-dev
    libtomlplusplus-dev nlohmann-json3-dev libboost-dev libicu-dev gnuplot-nox fonts-dejavu-core)
testing=(libgtest-dev libgmock-dev librapidcheck-dev python3 libopenmpi-dev openmpi-bin)

is_installed() {
    [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null && return
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. You need the equivalents of:"
        printf '  %s\n' "$@"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || {
            echo "There is no sudo here. Install those as root, then run this again." >&2
            exit 2
        }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_to_build() { need "${building[@]}"; }
need_to_test() { need "${building[@]}" "${testing[@]}"; }

# clang, and the run-time libraries of that version for the sanitizers and OpenMP.
need_clang() {
    need_to_test
    need clang
    local version
    version=$(clang -dumpversion | cut -d. -f1)
    need "libomp-$version-dev"
    compgen -G "$(clang -print-runtime-dir)/libclang_rt.asan*" >/dev/null ||
        need "libclang-rt-$version-dev"
}

# build PRESET "TARGET..." [CMAKE OPTION]...
build() {
    cmake --preset "$1" --log-level=WARNING "${@:3}" >/dev/null
    local targets
    read -ra targets <<<"$2"
    cmake --build --preset "$1" --target "${targets[@]}" --parallel "$(nproc)"
}
