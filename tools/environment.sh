# shellcheck shell=bash
# Finds or makes a place with GIMP 3 and the project's tools, and runs ./dev again inside it.

# shellcheck source=tools/root.sh
source "${top:?}/tools/root.sh"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tessera

say() { printf 'dev: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
unavailable() { say "$*"; exit 69; } # sysexits' number, by which .ci/run knows it

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs whichever of the named Debian packages the host lacks.
install_on_host() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing ${missing[*]}"
    as_root apt-get update -qq >&2 </dev/null
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Of the series in TESSERA_GIMP, or of any.
host_has_gimp() {
    [[ $(LC_ALL=C gimp-console --version 2>/dev/null) == *"version ${TESSERA_GIMP:-3}."* ]]
}

debian_suite() {
    case ${TESSERA_GIMP:-3.0} in
    3.0) echo trixie ;;
    3.2) echo unstable ;;
    *) die "TESSERA_GIMP must be 3.0 or 3.2, not $TESSERA_GIMP" ;;
    esac
}

# enter_environment 'GROUP...' COMMAND...: runs COMMAND where those groups of tools/packages are.
enter_environment() {
    local group packages suite root
    packages=$(for group in $1; do cat "$top/tools/packages/$group.txt"; done | sort -u)
    shift
    suite=$(debian_suite)
    export TESSERA_DEV_READY=1
    if host_has_gimp; then
        # shellcheck disable=SC2086
        if command -v apt-get >/dev/null; then install_on_host $packages; fi
        exec "$@"
    fi
    command -v apt-get >/dev/null ||
        die "install GIMP ${TESSERA_GIMP:-3} and your system's equivalents of: $(paste -sd' ' <<<"$packages")"
    install_on_host bubblewrap
    mkdir -p "$cache"
    root=$cache/$suite
    {
        flock 9
        [[ -d $root ]] || make_root "$root" "$suite" && grow_root "$root" "$packages"
    } 9>"$root.lock" || unavailable "the packages of Debian $suite could not be installed"
    exec_in_root "$root" "$@"
}
