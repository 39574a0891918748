#include "plugin/files/exiv.h"

#include "batch/contents/library.h"

/* clang-format off */
#define FUNCTIONS(F) \
    F(gexiv2_metadata_get_exif_tags) F(gexiv2_metadata_get_xmp_tags) \
    F(gexiv2_metadata_get_iptc_tags) F(gexiv2_metadata_try_get_tag_string) \
    F(gexiv2_metadata_try_set_tag_string) F(gexiv2_metadata_try_get_tag_multiple) \
    F(gexiv2_metadata_try_set_tag_multiple) F(gexiv2_metadata_try_clear_tag) \
    F(gexiv2_metadata_try_has_tag) F(gexiv2_metadata_try_set_comment) \
    F(gexiv2_metadata_clear_comment) F(gexiv2_metadata_get_exif_data) \
    F(gexiv2_metadata_clear_exif)
/* clang-format on */
/* Only the names with "try" mean the same in both versions. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS
TS_LIBRARY(gexiv2, FUNCTIONS, "")
G_GNUC_END_IGNORE_DEPRECATIONS

/* The checked cast would link the library. */
static GExiv2Metadata *base(GimpMetadata *tags)
{
    return (GExiv2Metadata *)tags;
}

bool ts_exiv_open(GString *losses)
{
    return open_gexiv2(losses);
}

char **ts_exiv_names(GimpMetadata *tags)
{
    char **families[] = {gexiv2.gexiv2_metadata_get_exif_tags(base(tags)),
                         gexiv2.gexiv2_metadata_get_xmp_tags(base(tags)),
                         gexiv2.gexiv2_metadata_get_iptc_tags(base(tags))};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t index = 0; index < G_N_ELEMENTS(families); index++) {
        if (families[index])
            g_strv_builder_addv(names, (const char **)families[index]);
        g_strfreev(families[index]);
    }
    return g_strv_builder_end(names);
}

char *ts_exiv_get(GimpMetadata *tags, const char *name)
{
    return gexiv2.gexiv2_metadata_try_get_tag_string(base(tags), name, NULL);
}

void ts_exiv_set(GimpMetadata *tags, const char *name, const char *value)
{
    gexiv2.gexiv2_metadata_try_set_tag_string(base(tags), name, value, NULL);
}

/* XMP's arrays and structures are tags of their own, which gexiv2 neither lists nor clears while
 * they have no value. */
void ts_exiv_remove(GimpMetadata *tags, const char *name)
{
    for (const char *end = name; *end;) {
        end += 1 + strcspn(end + 1, "[/");
        g_autofree char *whole = g_strndup(name, end - name);
        if (*end)
            ts_exiv_set(tags, whole, "gone");
        gexiv2.gexiv2_metadata_try_clear_tag(base(tags), whole, NULL);
    }
}

void ts_exiv_set_comment(GimpMetadata *tags, const char *comment)
{
    /* gexiv2 would overwrite these with it. */
    static const char *const names[] = {
        "Exif.Image.ImageDescription", "Exif.Photo.UserComment", "Exif.Image.XPComment",
        "Iptc.Application2.Caption",   "Xmp.dc.description",     "Xmp.acdsee.notes",
    };
    if (!comment) {
        gexiv2.gexiv2_metadata_clear_comment(base(tags));
        return;
    }
    char **values[G_N_ELEMENTS(names)] = {0};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
        if (gexiv2.gexiv2_metadata_try_has_tag(base(tags), names[index], NULL))
            values[index] =
                gexiv2.gexiv2_metadata_try_get_tag_multiple(base(tags), names[index], NULL);
    gexiv2.gexiv2_metadata_try_set_comment(base(tags), comment, NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        ts_exiv_remove(tags, names[index]);
        if (values[index])
            gexiv2.gexiv2_metadata_try_set_tag_multiple(base(tags), names[index],
                                                        (const char **)values[index], NULL);
        g_strfreev(values[index]);
    }
}

GBytes *ts_exiv_take_exif(GimpMetadata *tags)
{
    GBytes *exif = gexiv2.gexiv2_metadata_get_exif_data(base(tags), GEXIV2_BYTE_ORDER_LITTLE, NULL);
    if (exif)
        gexiv2.gexiv2_metadata_clear_exif(base(tags));
    return exif;
}
