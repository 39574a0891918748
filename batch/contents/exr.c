/* GIMP takes an OpenEXR's premultiplied colours for plain ones, and overlooks its chromaticities
 * unless it has a white luminance too. 3.0 drops luminance-chroma files' colour, and 3.2 makes
 * layers of channels with a dot in their names. */
#include <math.h>
#include <openexr.h>
#include <string.h>

#include "batch/contents/library.h"
#include "batch/contents/probe.h"

/* clang-format off */
#define FUNCTIONS(F) \
    F(exr_start_read) F(exr_finish) F(exr_get_count) F(exr_get_storage) F(exr_get_channels) \
    F(exr_get_data_window) F(exr_get_display_window) F(exr_get_attribute_count) \
    F(exr_get_attribute_by_index)
/* clang-format on */
TS_LIBRARY(OpenEXR, FUNCTIONS, "libOpenEXRCore-3_1.so.30", "libOpenEXRCore-3_2.so.31",
           "libOpenEXRCore-3_3.so.32", "libOpenEXRCore-3_4.so.33", "libOpenEXRCore.so",
           "libOpenEXRCore-3_3.dll", "libOpenEXRCore-3_4.dll")

static bool has_channel(const exr_attr_chlist_t *channels, const char *name)
{
    for (int index = 0; index < channels->num_channels; index++)
        if (g_str_equal(channels->entries[index].name.str, name))
            return true;
    return false;
}

static bool read_channels(const exr_attr_chlist_t *channels, int gimp_minor, TsContents *contents,
                          GError **error)
{
    static const char *const rgb[] = {"R", "G", "B", "A", NULL};
    static const char *const luminance[] = {"Y", "RY", "BY", "A", NULL};
    bool is_rgb =
        has_channel(channels, "R") || has_channel(channels, "G") || has_channel(channels, "B");
    bool is_lone = channels->num_channels == 1;
    if (!is_rgb && has_channel(channels, "RY") && gimp_minor < 2)
        return ts_refuse(error, "GIMP 3.0 cannot read the colour of a luminance-chroma OpenEXR");
    if (!is_rgb && !has_channel(channels, "Y") && !is_lone)
        return ts_refuse(error, "it has no channel named R, G, B or Y");
    for (int index = 0; index < channels->num_channels; index++) {
        const exr_attr_chlist_entry_t *channel = &channels->entries[index];
        bool is_read = g_strv_contains(is_rgb ? rgb : luminance, channel->name.str);
        if ((is_read || is_lone) && channel->pixel_type == EXR_PIXEL_UINT)
            return ts_refuse(error, TS_MISREAD, "an OpenEXR of whole numbers");
        if (!is_read)
            ts_lose(contents->losses, is_lone ? "the channel's name %s" : "the channel %s",
                    channel->name.str);
    }
    contents->faults.is_premultiplied = has_channel(channels, "A") && !is_lone;
    contents->faults.has_false_layers = true;
    return true;
}

static TsPrimaries unless_srgb(const exr_attr_chromaticities_t *stated)
{
    static const double srgb[] = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
    TsPrimaries primaries = {{stated->white_x, stated->white_y, stated->red_x, stated->red_y,
                              stated->green_x, stated->green_y, stated->blue_x, stated->blue_y},
                             .is_linear = true};
    for (size_t index = 0; index < G_N_ELEMENTS(srgb); index++)
        if (fabs(primaries.xy[index] - srgb[index]) > 1e-3)
            return primaries;
    return (TsPrimaries){0};
}

/* Those that say how the pixels are stored, or that GIMP reads. */
static const char *const seen_to[] = {
    "channels",
    "chunkCount",
    "comment",
    "compression",
    "dataWindow",
    "displayWindow",
    "dwaCompressionLevel",
    "exif",
    "lineOrder",
    "name",
    "preview",
    "screenWindowCenter",
    "screenWindowWidth",
    "tiles",
    "type",
    "version",
    "xmp",
    NULL,
};

/* The types' numbers differ between the library's versions. */
static bool is_a(const exr_attribute_t *attribute, const char *type)
{
    return g_str_equal(attribute->type_name, type);
}

static void read_attribute(const exr_attribute_t *attribute, TsContents *contents)
{
    if (g_strv_contains(seen_to, attribute->name))
        return;
    if (is_a(attribute, "chromaticities") && g_str_equal(attribute->name, "chromaticities"))
        contents->faults.primaries = unless_srgb(attribute->chromaticities);
    else if (is_a(attribute, "string"))
        g_hash_table_insert(contents->texts, g_strdup(attribute->name),
                            g_utf8_make_valid(attribute->string->str, attribute->string->length));
    else if (!g_str_equal(attribute->name, "pixelAspectRatio") || !is_a(attribute, "float") ||
             attribute->f != 1)
        ts_lose(contents->losses, "the attribute %s", attribute->name);
}

static bool read_header(exr_const_context_t exr, int gimp_minor, TsContents *contents,
                        GError **error)
{
    int parts = 0, count = 0;
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    OpenEXR.exr_get_count(exr, &parts);
    OpenEXR.exr_get_storage(exr, 0, &storage);
    if (parts > 1)
        return ts_refuse(error, "it has %d parts, and a batch takes single pictures", parts);
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return ts_refuse(error, TS_MISREAD, "a deep OpenEXR");
    exr_attr_box2i_t data = {0}, display = {0};
    OpenEXR.exr_get_data_window(exr, 0, &data);
    OpenEXR.exr_get_display_window(exr, 0, &display);
    if (memcmp(&data, &display, sizeof data) != 0)
        ts_lose(contents->losses, "the display window (the data window became the picture)");
    OpenEXR.exr_get_attribute_count(exr, 0, &count);
    for (int index = 0; index < count; index++) {
        const exr_attribute_t *attribute;
        if (!OpenEXR.exr_get_attribute_by_index(exr, 0, EXR_ATTR_LIST_FILE_ORDER, index,
                                                &attribute))
            read_attribute(attribute, contents);
    }
    const exr_attr_chlist_t *channels;
    return OpenEXR.exr_get_channels(exr, 0, &channels) != EXR_ERR_SUCCESS ||
           read_channels(channels, gimp_minor, contents, error);
}

bool ts_probe_exr(const TsProbed *file, TsContents *contents, GError **error)
{
    contents->faults.is_premultiplied = true;
    exr_context_t exr;
    if (!open_OpenEXR(contents->losses) ||
        OpenEXR.exr_start_read(&exr, file->path, NULL) != EXR_ERR_SUCCESS)
        return true;
    bool acceptable = read_header(exr, file->gimp_minor, contents, error);
    OpenEXR.exr_finish(&exr);
    return acceptable;
}
