# shellcheck shell=bash
# A GIMP profile for a test, with Tessera installed as its users do it.

# make_profile FOLDER BUILD PLUG-IN...: installs the archive in TESSERA_ARCHIVE, or else the build.
# With only the named plug-ins of its own, GIMP starts in a fraction of the time.
make_profile() {
    local folder=$1 build=$2 installer system name
    installer=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../tools/install
    system=$(pkg-config --variable=gimplibdir gimp-3.0)/plug-ins
    export GIMP3_DIRECTORY=$folder/gimp XDG_DATA_HOME=$folder/data XDG_CACHE_HOME=$folder/cache
    export PATH=$folder/.local/bin:$PATH TESSERA_LOG=$folder/log PYTHONDONTWRITEBYTECODE=1
    unset GEGL_PATH

    mkdir -p "$GIMP3_DIRECTORY/plug-ins"
    for name in "${@:3}"; do ln -s "$system/$name" "$GIMP3_DIRECTORY/plug-ins"; done
    # shellcheck disable=SC2016
    printf '(plug-in-path "${gimp_dir}/plug-ins")\n(config-version "%s")\n' \
        "$(pkg-config --modversion gimp-3.0)" >"$GIMP3_DIRECTORY/gimprc"

    if [[ -n ${TESSERA_ARCHIVE:-} ]]; then
        mkdir "$folder/archive"
        tar -C "$folder/archive" --strip-components=1 -xf "$TESSERA_ARCHIVE"
        installer=$folder/archive/install build=
    fi
    HOME=$folder TESSERA_BUILD_DIR=$build "$installer" >/dev/null
}

# The log has runs, all inside GIMP's process but for normal maps: a grey layer's changes its type.
assert_fast_route() {
    if ! grep -q ' route=operation ' "$TESSERA_LOG" ||
        grep -v '^filter=normal-map ' "$TESSERA_LOG" | grep ' route=plug-in '; then
        echo "FAILED: not every layer came by route=operation" >&2
        return 1
    fi
}
