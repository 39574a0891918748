# shellcheck shell=bash
# Chooses the CUDA compiler: the system's, or one that is fetched into the user's cache.

# The last that compiles for GeForce 10 cards, and whose code runs on drivers from 525.
portable_cuda=12.9
rattler_version=0.30.0

has_nvidia_driver() { [[ -e /dev/nvidiactl ]]; }

# Debian has no conda client, and PyPI has conda's own library.
fetch_cuda() {
    local toolkit=$1 work=$1.work
    say "fetching CUDA $portable_cuda from conda-forge to $toolkit"
    rm -rf "$toolkit" "$work"
    python3 -m venv "$work" &&
        "$work/bin/pip" install --quiet "py-rattler==$rattler_version" &&
        "$work/bin/python" "${top:?}/tools/fetch_cuda.py" "$portable_cuda" "$toolkit" "$work" &&
        rm -rf "$work" && touch "$toolkit/complete"
}

use_portable_cuda() {
    local toolkit=${cache:?}/cuda-$portable_cuda
    mkdir -p "$cache"
    { flock 9 && [[ -f $toolkit/complete ]] || fetch_cuda "$toolkit" >&2; } 9>"$toolkit.lock" || return
    NVCC_CCBIN=$toolkit/bin/$(uname -m)-conda-linux-gnu-g++
    export NVCC_CCBIN PATH=$toolkit/bin:$PATH
}

# True if there is an nvcc that refuses the system's C++ compiler, or a driver and no nvcc.
lacks_working_nvcc() {
    if command -v nvcc >/dev/null; then ! nvcc -E -x cu /dev/null &>/dev/null; else has_nvidia_driver; fi
}

choose_cuda() {
    case ${TESSERA_CUDA:-} in
    system) ;;
    "$portable_cuda") use_portable_cuda || die "CUDA $portable_cuda could not be fetched; TESSERA_CUDA=system does without" ;;
    '') ! lacks_working_nvcc || use_portable_cuda || say "going on without CUDA $portable_cuda" ;;
    *) die "TESSERA_CUDA must be $portable_cuda or system, not $TESSERA_CUDA" ;;
    esac
}
