# shellcheck shell=bash
# Finds or makes a place with GIMP 3 and the project's tools, and runs ./dev again inside it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/tessera

say() { printf 'dev: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }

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

host_has_gimp3() {
    [[ $(gimp-console --version 2>/dev/null) == *"version 3."* ]]
}

# The host's own Debian mirror if it has one; otherwise mmdebstrap's default.
debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | head -n 1
}

make_root() {
    local root=$1 packages=$2 mirror
    say "making a Debian 13 root with GIMP 3 in $root; this takes a few minutes, once"
    mirror=$(debian_mirror)
    rm -rf "$root.partial"
    mkdir -p "$root.partial"
    # By way of tar, so that the files belong to the user. The main suite alone, because the
    # indexes of the updates and security suites expire within days.
    mmdebstrap --quiet --variant=apt --format=tar --skip=output/dev \
        --include="$(paste -sd, <<<"$packages")" trixie - ${mirror:+"$mirror"} </dev/null |
        tar -C "$root.partial" --no-same-owner -x
    echo "$packages" >"$root.partial/packages.txt"
    mv "$root.partial" "$root"
}

# Sets `root` to a cached Debian root that has the packages, making one if there is none.
find_root() {
    local packages=$1 manifest
    for manifest in "$cache"/root-*[0-9]/packages.txt; do
        root=${manifest%/*}
        [[ -f $manifest ]] && ! grep -qvxFf "$manifest" <<<"$packages" && return
    done
    root=$cache/root-$(cksum <<<"$packages" | cut -d' ' -f1)
    install_on_host mmdebstrap debian-archive-keyring
    make_root "$root" "$packages"
}

# Runs a command with the root's system folders and the host's everything else.
exec_in_root() {
    local entry nvcc path=/usr/bin:/usr/sbin mounts=()
    for entry in /*; do
        case $entry in
        /bin | /sbin | /lib* | /usr | /etc | /var | /dev | /proc) ;;
        *) mounts+=(--bind-try "$entry" "$entry") ;;
        esac
    done
    for entry in "$root"/{bin,sbin,lib*,usr,etc,var}; do
        mounts+=(--bind "$entry" "${entry#"$root"}")
    done
    for entry in /var/tmp "${TMPDIR:-/tmp}" "$PWD"; do
        [[ $entry == /var/* ]] && mounts+=(--bind "$entry" "$entry")
    done
    for entry in /usr/local /etc/{passwd,group,hosts,resolv.conf,pip.conf} /etc/ssl/certs/ca-certificates.crt; do
        mounts+=(--ro-bind-try "$entry" "$entry")
    done
    # The driver's libraries must match the host's kernel module.
    for entry in $(/sbin/ldconfig -p | awk '/libcuda\.so\.1|libnvidia-(ptxjit|nvvm|gpucomp)/ {print $NF}'); do
        mounts+=(--ro-bind "$entry" "/usr/lib/${entry##*/}")
    done
    nvcc=$(command -v nvcc) && path+=:$(dirname "$(realpath "$nvcc")")
    exec bwrap "${mounts[@]}" --dev-bind /dev /dev --bind /proc /proc --die-with-parent \
        --setenv PATH "$path" --unsetenv PYTHONPATH --unsetenv PYTHONHOME -- "$@"
}

# enter_environment 'GROUP...' COMMAND...: runs COMMAND where those groups of tools/packages are.
enter_environment() {
    local group packages root
    packages=$(for group in $1; do cat "${top:?}/tools/packages/$group.txt"; done | sort -u)
    shift
    export TESSERA_DEV_READY=1
    if host_has_gimp3; then
        # shellcheck disable=SC2086
        if command -v apt-get >/dev/null; then install_on_host $packages; fi
        exec "$@"
    fi
    command -v apt-get >/dev/null ||
        die "install GIMP 3 and your system's equivalents of: $(paste -sd' ' <<<"$packages")"
    install_on_host bubblewrap
    mkdir -p "$cache"
    { flock 9 && find_root "$packages"; } 9>"$cache/lock"
    exec_in_root "$@"
}
