# shellcheck shell=bash disable=SC2154
# One function for each library of build-gimp, which calls it in an empty folder.
# GIMP and the libraries for its windows, text and metadata are not optimised, to compile sooner.

# Each after those that it needs.
# shellcheck disable=SC2034
libraries=(
    toolchain headers zlib png jpeg webp tiff lcms intl ffi pcre2 glib expat exiv2 gexiv2 freetype fontconfig
    pixman cairo harfbuzz fribidi pango pixbuf atk epoxy gtk json_glib babl gegl json_c mypaint gimp desktop
)

make_toolchain() {
    local dll
    for dll in libgcc_s_seh-1 libstdc++-6 libwinpthread-1; do
        cp "$("$host-g++" -print-file-name=$dll.dll)" "$prefix/bin"
    done
    cat >"$prefix/cross.ini" <<INI
[binaries]
c = [${ccache:+"'$ccache', "}'$host-gcc']
cpp = [${ccache:+"'$ccache', "}'$host-g++']
ar = '$host-ar'
strip = '$host-strip'
windres = '$host-windres'
pkg-config = 'pkg-config'
glib-compile-resources = '/usr/bin/glib-compile-resources'
glib-compile-schemas = '/usr/bin/glib-compile-schemas'
gdk-pixbuf-pixdata = '/usr/bin/gdk-pixbuf-pixdata'

[properties]
needs_exe_wrapper = true
pkg_config_libdir = ['$prefix/lib/pkgconfig', '$prefix/share/pkgconfig']

[built-in options]
c_args = ['-I$prefix/include']
cpp_args = ['-I$prefix/include']
c_link_args = ['-L$prefix/lib']
cpp_link_args = ['-L$prefix/lib']

[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
INI
}

# None of the build files in Debian's tarball names the library zlib1.dll.
make_zlib() {
    unpack zlib
    "$host-gcc" -O2 -shared ./*.c -o "$prefix/bin/zlib1.dll" -Wl,--out-implib,"$prefix/lib/libz.dll.a"
    cp zlib.h zconf.h "$prefix/include"
    describe zlib "$(sed -n 's/^#define ZLIB_VERSION "\(.*\)"/\1/p' zlib.h)" "-I$prefix/include" "-L$prefix/lib -lz"
}

make_intl() {
    unpack gettext
    cd gettext-runtime/intl || return
    touch ../config.h # Its Makefile names this file, but nothing reads it.
    with_configure --enable-relocatable --enable-threads=windows
}

make_ffi() {
    unpack libffi
    autoreconf -i
    with_configure --disable-{builddir,docs,multi-os-directory,symvers}
}

make_pcre2() {
    unpack pcre2
    with_cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
}

make_glib() {
    unpack glib2.0
    with_meson -Dtests=false -Dglib_debug=disabled
}

make_png() {
    unpack libpng1.6
    with_cmake -DPNG_{STATIC,TESTS,TOOLS}=OFF
}

make_jpeg() {
    unpack libjpeg-turbo
    with_cmake -DENABLE_SHARED=OFF -DBUILD_SHARED_LIBS=OFF -DWITH_TURBOJPEG=OFF -DWITH_JPEG8=ON
}

make_webp() {
    unpack libwebp
    with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,EXTRAS,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX}=OFF
}

make_tiff() {
    unpack tiff
    with_cmake -Dtiff-{contrib,docs,tests,tools}=OFF -D{cxx,webp}=OFF
}

make_expat() {
    unpack expat
    cd expat || return
    with_cmake -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
}

make_exiv2() {
    unpack exiv2
    with_cmake -DCMAKE_CXX_FLAGS_RELEASE='-O0 -DNDEBUG' -DCMAKE_DLL_NAME_WITH_SOVERSION=OFF \
        -DEXIV2_BUILD_EXIV2_COMMAND=OFF -DEXIV2_ENABLE_{BROTLI,INIH,NLS,VIDEO}=OFF
}

make_lcms() {
    unpack lcms2
    with_meson
}

make_freetype() {
    unpack freetype
    with_meson -Dzlib=system
}

make_fontconfig() {
    unpack fontconfig
    # Without the macro it does not look for etc/fonts beside its own folder.
    with_meson -Dcache-build=disabled -Dc_args=-DDLL_EXPORT
}

make_pixman() {
    unpack pixman
    with_meson -D{sse2,ssse3,tls}=enabled
}

make_cairo() {
    unpack cairo
    with_meson -Doptimization=0 -D{dwrite,fontconfig,freetype,glib,png,zlib}=enabled
}

make_harfbuzz() {
    unpack harfbuzz
    # As one file, which compiles far sooner, and with nothing in the library for subsets of fonts.
    sed -i "s/library('harfbuzz', hb_sources/library('harfbuzz', 'harfbuzz.cc'/
        s/library('harfbuzz-subset', hb_subset_sources/library('harfbuzz-subset', 'hb-number.cc'/" src/meson.build
    with_meson -Doptimization=0 -D{directwrite,freetype,gdi,glib}=enabled -D{tests,utilities}=disabled
}

make_fribidi() {
    unpack fribidi
    with_meson -D{bin,docs,tests}=false
}

make_pango() {
    unpack pango1.0
    skip meson.build tools utils
    with_meson -Doptimization=0 -D{fontconfig,freetype}=enabled -Dbuild-{examples,testsuite}=false
}

make_pixbuf() {
    unpack gdk-pixbuf
    with_meson -Doptimization=0 -Dbuiltin_loaders=all -Drelocatable=true -D{gio_sniffing,installed_tests,man,tests}=false
}

make_atk() {
    unpack at-spi2-core
    sed -i '/^libxml_dep = /d' meson.build # Only the rest of AT-SPI uses it.
    with_meson -Doptimization=0 -Datk_only=true
}

make_epoxy() {
    unpack libepoxy
    with_meson -Doptimization=0 -Dtests=false
}

make_gtk() {
    unpack gtk+3.0
    skip meson.build 'po.*' 'docs/.*' libgail-util
    with_meson -Doptimization=0 -Dbuiltin_immodules=yes -D{demos,examples,introspection,tests}=false
}

make_json_glib() {
    unpack json-glib
    with_meson -Doptimization=0 -D{conformance,installed_tests,tests}=false
}

make_babl() {
    unpack babl
    skip meson.build tests tools
    with_meson -D{enable-gir,enable-vapi,with-docs}=false
}

make_gegl() {
    unpack gegl
    skip meson.build bin docs examples perf po tests
    # The operations once, without their copies for newer processors.
    sed -i "s/host_cpu_family == 'x86_64'/false/" operations/*/meson.build
    with_meson --force-fallback-for libnsgif,poly2tri-c -D{docs,introspection}=false -D{cairo,gdk-pixbuf,lcms,pango,pangocairo}=enabled
}

make_gexiv2() {
    unpack gexiv2
    with_meson -Doptimization=0 -D{introspection,python3,tools,vapi}=false
}

make_json_c() {
    unpack json-c
    with_cmake -DBUILD_{APPS,STATIC_LIBS,TESTING}=OFF -DDISABLE_WERROR=ON
}

make_mypaint() {
    unpack libmypaint
    with_configure --disable-{i18n,introspection,nls} --with-glib
}

# The headers of the libraries that Tessera opens at run time are the same on every system.
make_headers() {
    cp -r /usr/include/{*/libheif,jxl,OpenEXR,Imath} "$prefix/include"
    describe libheif "$(pkg-config --modversion libheif)" "-I$prefix/include"
    describe libjxl "$(pkg-config --modversion libjxl)" "-I$prefix/include"
    describe OpenEXR "$(pkg-config --modversion OpenEXR)" "-I$prefix/include/OpenEXR -I$prefix/include/Imath"
}

# replace_body FILE FUNCTION STATEMENTS
replace_body() {
    sed -i "/^$2 *(/,/^}/ { /^{/,/^}/c { $3 }
        }" "$1"
}

# Takes out what needs AppStream, libarchive, librsvg, Poppler, bzip2 or xz: extensions, SwatchBooker
# palettes, and all plug-ins but Script-Fu and those for the common formats. A cross build does not
# check for glib-networking.
gimp_trim() {
    local getter
    sed -Ei "s/^( *(appstream_glib|bz2|gi|libarchive|liblzma|rsvg) *= )dependency.*/\1no_dep/
        /dependency\('poppler/d" meson.build
    skip meson.build 'po.*' app-tools desktop devel-docs docs extensions gimp-data/images/ libgimp/tests
    skip app/meson.build tests
    skip data/meson.build tags tips
    printf "subdir('%s')\n" common file-{bmp,jpeg,tiff,webp} script-fu >plug-ins/meson.build
    sed -i "/^  plugin_name = /a if plugin_name not in ['file-png', 'file-pnm']\ncontinue\nendif" \
        plug-ins/common/meson.build

    sed -i "/'file-data-gex.c'/d" app/file-data/meson.build
    sed -i '/\/\*  file-gex-load/,/g_object_unref (procedure)/d' app/file-data/file-data.c
    sed -i '/#include <archive/d' app/core/gimppalette-load.c
    replace_body app/core/gimppalette-load.c gimp_palette_load_sbz 'return NULL;'
    sed -i 's/#include <appstream-glib.h>/#include <gdk-pixbuf\/gdk-pixbuf.h>/; s/^  AsApp  /  GObject/
        s/as_app_get_metadata (.*)/NULL/' app/core/gimpextension.c
    for getter in get_{comment,description,name,screenshot} load; do
        replace_body app/core/gimpextension.c "gimp_extension_$getter" 'return 0;'
    done
}

# Script-Fu reads its constants from introspection data, which a cross build lacks. The system's
# GIMP has the same ones, and they are compiled in.
gimp_untie_script_fu() {
    local wrapper=plug-ins/script-fu/libscriptfu/scheme-wrapper.c
    sed -i 's/if not meson.is_cross_build()/if true/' plug-ins/script-fu/{,interpreter/}meson.build
    skip plug-ins/script-fu/meson.build server
    xmllint --xpath '//*[local-name() = "member"]' /usr/share/gir-1.0/{Gimp-3.0,Gegl-0.4}.gir |
        sed -En 's/.* value="([^"]*)" c:identifier="(GIMP_|(GEGL_))([^"]*)".*/{ "\3\4", \1 },/p' |
        tr _ - >"${wrapper%/*}/constants.h"
    sed -i 's/#include <girepository.h>/typedef void GIRepository, GITypelib, GIEnumInfo;/
        /Fetch the typelib/,/^    }/c repo = NULL;
        /^static const NamedConstant script_constants/,/^{/ s/^{/{\n#include "constants.h"/' "$wrapper"
    replace_body "$wrapper" ts_init_enum ''
    replace_body "$wrapper" ts_init_enums ''
}

make_gimp() {
    unpack gimp
    gimp_trim
    gimp_untie_script_fu
    describe mypaint-brushes-1.0 1.3.1 ''
    # Icons as PNG, because there is no SVG loader.
    sed -i "/^  'Legacy',/d" gimp-data/icons/meson.build
    with_meson -Doptimization=0 -Dcheck-update=no -Dvector-icons=false -D{enable-default-bin,webp}=enabled
}

# What the graphical GIMP needs besides. GIMP's build would draw its pictures by running GIMP.
make_desktop() {
    glib-compile-schemas "$prefix/share/glib-2.0/schemas"
    cp -r /usr/share/gimp/3.0/images "$prefix/share/gimp/3.0"
    (cd /usr && cp --parents share/icons/hicolor/{index.theme,*/apps/gimp.png} "$prefix")
    # GIMP's own index lists only SVG, and so hides the icons that are built into GTK.
    cp /usr/share/icons/hicolor/index.theme "$prefix/share/gimp/3.0/icons/hicolor"
}
