#include "plugin/conversions.h"

#include <libgimp/gimp.h>

/* A format, and those into which GIMP's start and a batch of 8-bit pictures convert it. */
static const char *const conversions[][8] = {
    {"R'G'B' u8", "R'G'B'A u8", "R'G'B'A float", "RGB float", "RGBA float", "RaGaBaA float",
     "cairo-RGB24"},
    {"R'G'B'A u8", "R'G'B'A float", "RGBA float", "RaGaBaA float", "cairo-ARGB32"},
    {"Y' u8", "R'G'B' u8", "RaGaBaA float"},
    {"Y u8", "Y float", "RaGaBaA float"},
    {"cairo-ARGB32", "R'G'B'A u8"},
    {"R'G'B'A float", "R'G'B' u8", "R'G'B'A u8", "RGBA double"},
    {"R'G'B'A double", "RGBA float"},
    {"RGB float", "R'G'B'A float"},
    {"RGBA float", "R'G'B'A u8", "R'G'B'A float", "RaGaBaA float"},
    {"RaGaBaA float", "R'G'B'A float", "RGBA float"},
};

void ts_conversions_cache(void)
{
    babl_init();
    for (size_t row = 0; row < G_N_ELEMENTS(conversions); row++)
        for (const char *const *to = conversions[row] + 1; *to; to++)
            babl_fish(babl_format(*conversions[row]), babl_format(*to));
    babl_exit();
}

/* Only one process gets to make it, and babl does not guard its file against two. */
static gboolean make_stamp(void)
{
    int major, minor, micro;
    babl_get_version(&major, &minor, &micro);
    g_autofree char *name = g_strdup_printf("babl-%d.%d.%d", major, minor, micro);
    g_autoptr(GFile) stamp =
        g_file_new_build_filename(g_get_user_cache_dir(), "tessera", name, NULL);
    return g_file_make_directory_with_parents(stamp, NULL, NULL);
}

void ts_conversions_cache_once(void)
{
    char *words[] = {(char *)gimp_get_progname(), TS_CACHE_CONVERSIONS_OPTION, NULL};
    if (make_stamp())
        g_spawn_sync(NULL, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, NULL, NULL);
}
