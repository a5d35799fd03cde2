# shellcheck shell=bash
# Sourced by every script: moves to the repository's root, and installs what is missing.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." || exit

building=(g++ cmake make ninja-build libtbb-dev libbenchmark-dev libcli11-dev libfmt-dev
    libtomlplusplus-dev nlohmann-json3-dev libboost-dev libicu-dev zlib1g-dev gnuplot-nox
    fonts-dejavu-core)
testing=(libgtest-dev libgmock-dev librapidcheck-dev python3 libopenmpi-dev openmpi-bin)

is_installed() {
    [[ $1 == gnuplot-nox ]] && command -v gnuplot >/dev/null && return
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# cannot_install REASON PACKAGE...
cannot_install() {
    cat >&2 <<END
$1 These packages, or their equivalents, are needed:
  ${*:2}
Without root, or on another system, conda-forge has all that building and testing need:
  conda env create -f environment.yml && conda activate coppice
END
}

need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        cannot_install "This system has no apt, so nothing is installed." "$@"
        return
    fi
    local package missing=() unknown=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! sudo true 2>/dev/null; then
            cannot_install "Installing needs root, and sudo did not give it." "${missing[@]}"
            exit 2
        fi
    fi
    echo "Installing: ${missing[*]}"
    mkdir -p build && exec 9>build/apt.lock && flock 9 # two scripts may run at once
    "${as_root[@]}" apt-get update -qq
    for package in "${missing[@]}"; do
        [[ $(apt-cache madison "$package") ]] || unknown+=("$package")
    done
    if ((${#unknown[@]} > 0)); then
        cannot_install "This system's apt does not offer everything." "${unknown[@]}"
        exit 2
    fi
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    exec 9>&-
}

# An active environment that was made from environment.yml has everything.
is_in_conda() { compgen -G "${CONDA_PREFIX:-}/conda-meta/tbb-devel-*" >/dev/null; }

need_to_build() { is_in_conda || need "${building[@]}"; }
need_to_test() { is_in_conda || need "${building[@]}" "${testing[@]}"; }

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

# conda_environment FOLDER ARGUMENT...
conda_environment() {
    command -v micromamba >/dev/null || {
        echo "This needs micromamba on the PATH: see https://mamba.readthedocs.io" >&2
        exit 2
    }
    micromamba create --yes --quiet --prefix "$@"
}

# build PRESET "TARGET..." [CMAKE OPTION]...
build() {
    cmake --preset "$1" --log-level=WARNING "${@:3}" >/dev/null
    local targets
    read -ra targets <<<"$2"
    cmake --build --preset "$1" --target "${targets[@]}" --parallel "$(nproc)"
}
