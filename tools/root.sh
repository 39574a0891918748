# shellcheck shell=bash
# Debian roots in the user's cache: one for each suite, which grows by the packages that are asked for.

# The host's own Debian mirror if it has one; otherwise mmdebstrap's default.
debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | head -n 1
}

# make_root ROOT SUITE: a root that has little but apt.
make_root() {
    local root=$1 suite=$2 mirror settings
    install_on_host mmdebstrap debian-archive-keyring uidmap
    say "making a Debian $suite root in $root"
    mirror=$(debian_mirror)
    settings=$(apt-config dump | grep -iE '^Acquire::(Check-|https?::Proxy)' || true)
    rm -rf "$root.partial"
    mkdir -p "$root.partial"
    # By way of tar, so that the files belong to the user. The main suite alone, because the
    # indexes of the updates and security suites expire within days.
    mmdebstrap --quiet --variant=apt --format=tar --skip=output/dev --include=fakeroot \
        --aptopt="$settings" --aptopt='Acquire::Languages "none"' --aptopt='APT::Sandbox::User "root"' \
        --dpkgopt=force-unsafe-io --dpkgopt=path-exclude=/usr/share/{doc,man,info}/\* \
        "$suite" - ${mirror:+"$mirror"} </dev/null |
        tar -C "$root.partial" --no-same-owner -x || return
    touch "$root.partial/packages.txt"
    mv "$root.partial" "$root"
}

# grow_root ROOT PACKAGES: installs those that it lacks. An interrupted run is finished by the next.
grow_root() {
    local root=$1 missing as_if_root=()
    missing=$(grep -vxFf "$root/packages.txt" <<<"$2") || return 0
    ((EUID == 0)) || as_if_root=(fakeroot)
    say "installing in $root: ${missing//$'\n'/ }"
    # shellcheck disable=SC2016,SC2086
    env -i PATH=/usr/bin:/usr/sbin DEBIAN_FRONTEND=noninteractive FAKEROOTDONTTRYCHOWN=1 \
        ${http_proxy:+"http_proxy=$http_proxy"} \
        bwrap --bind "$root" / --dev /dev --proc /proc --tmpfs /tmp --tmpfs /run --chdir / \
        --ro-bind-try /etc/hosts{,} --ro-bind-try /etc/resolv.conf{,} --unshare-pid --die-with-parent \
        "${as_if_root[@]}" sh -c 'dpkg --configure -a; apt-get update -qq &&
            apt-get install -y -qq --fix-broken --no-install-recommends "$@" && apt-get clean' \
        sh $missing </dev/null >"$root/apt.log" 2>&1 || { tail -n 20 "$root/apt.log" >&2 && return 1; }
    echo "$missing" >>"$root/packages.txt"
}

# exec_in_root ROOT COMMAND...: with the root's system folders and the host's everything else.
exec_in_root() {
    local root=$1 entry nvcc path=/usr/bin:/usr/sbin mounts=()
    shift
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
