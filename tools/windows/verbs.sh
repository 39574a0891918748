# shellcheck shell=bash
# What ./dev does for Windows, by cross-building and under Wine.

windows=${top:?}/tools/windows
windows_gimp=${cache:?}/windows/gimp

# compile_for_windows BUILD-NAME OPTION...
compile_for_windows() {
    local build=$TESSERA_BUILD_DIR/windows/$1
    compile "${@:2}"
}

# zip_for_windows BUILD-NAME FOLDER OPTION...: prints the zip's name.
zip_for_windows() {
    local build=$TESSERA_BUILD_DIR/windows/$1
    "$windows/build-gimp"
    compile_for_windows "$1" --cross-file "$windows_gimp/cross.ini" -Dgimp=enabled "${@:3}"
    "$windows/package" "$build" "$2"
}

package_windows() {
    local out=$top/out
    [[ ${1:--} == -* ]] || { out=$1 && shift; }
    zip_for_windows package "$out" -Dtests=false "$@"
}

# The fake driver needs only one architecture, with tensor cores.
test_windows() {
    local builds=$TESSERA_BUILD_DIR/windows
    if [[ ${1:-} == --gimp ]]; then
        zip_for_windows gimp "$builds/gimp/out" -Dgpu_archs=80 >&2
        TESSERA_ZIP=$(echo "$builds"/gimp/out/*.zip) exec "$top/tests/windows/run" "$builds/gimp" "$windows_gimp" "${@:2}"
    fi
    compile_for_windows engine --cross-file "$windows/mingw.ini" -Dgimp=disabled -Dgpu_archs=80
    TESSERA_BUILD_DIR=$builds/engine exec "$windows/with-wine" "$builds/wine" "$top/tools/test" "$@"
}

# The same benchmark for both systems.
bench_under_wine() {
    compile_for_windows bench --cross-file "$windows/mingw.ini" -Dgimp=disabled -Dcuda=disabled
    run "$windows/with-wine" "$build/windows/wine" "$top/tools/bench" "$@"
}
