#include "plugin/files/texts.h"

#include "plugin/files/exiv.h"

#define PARASITE "gimp-comment"
#define DESCRIPTION "Exif.Image.ImageDescription"
#define USER_COMMENT "Exif.Photo.UserComment"

/* PNG's keywords, then OpenEXR's. */
static const struct {
    const char *keyword, *tag;
} homes[] = {
    {"Author", "Exif.Image.Artist"},
    {"Copyright", "Exif.Image.Copyright"},
    {"Creation Time", "Xmp.xmp.CreateDate"},
    {"Description", DESCRIPTION},
    {"Software", "Exif.Image.Software"},
    {"Source", "Exif.Image.Model"},
    {"Title", "Xmp.dc.title"},
    {"comments", DESCRIPTION},
    {"owner", "Exif.Image.Copyright"},
};

static bool is_set(GimpMetadata *tags, const char *name)
{
    g_autofree char *value = ts_exiv_get(tags, name);
    return value && *g_strstrip(value);
}

/* GIMP's loaders make a comment of Exif's, if the file has either. */
char *ts_texts_read_comment(const TsFilePicture *picture, GimpMetadata *tags)
{
    const TsFileType *type = picture->contents.type;
    if (type && type->quirks & TS_QUIRK_EXIV2)
        return g_strdup(picture->contents.comment);
    g_auto(GStrv) names = gimp_image_get_parasite_list(picture->image);
    bool is_own =
        ts_file_type_is(type, "xcf") || !(is_set(tags, DESCRIPTION) || is_set(tags, USER_COMMENT));
    if (!is_own || !names || !g_strv_contains((const char *const *)names, PARASITE))
        return NULL;
    GimpParasite *parasite = gimp_image_get_parasite(picture->image, PARASITE);
    guint32 size;
    const char *data = gimp_parasite_get_data(parasite, &size);
    char *comment = g_strndup(data, size);
    gimp_parasite_free(parasite);
    return comment;
}

/* False if the tag says something else. */
static bool put(GimpMetadata *tags, const char *name, const char *text)
{
    g_autofree char *old = ts_exiv_get(tags, name);
    if (is_set(tags, name))
        return g_str_has_suffix(old, text);
    bool needs_charset = g_str_equal(name, USER_COMMENT);
    g_autofree char *value = g_strconcat(!needs_charset         ? ""
                                         : g_str_is_ascii(text) ? "charset=Ascii "
                                                                : "charset=Unicode ",
                                         text, NULL);
    ts_exiv_set(tags, name, value);
    return is_set(tags, name);
}

static const char *home_of(const char *keyword)
{
    for (size_t index = 0; index < G_N_ELEMENTS(homes); index++)
        if (g_ascii_strcasecmp(homes[index].keyword, keyword) == 0)
            return homes[index].tag;
    return NULL;
}

/* A program's stamps, as ImageMagick leaves them on every PNG. */
static bool is_routine(const char *keyword)
{
    return g_ascii_strcasecmp(keyword, "Software") == 0 || g_str_has_prefix(keyword, "date:");
}

static void fit_keywords(GimpMetadata *tags, const TsContents *contents, bool has_room)
{
    g_autoptr(GList) keywords =
        g_list_sort(g_hash_table_get_keys(contents->texts), (GCompareFunc)g_strcmp0);
    for (GList *link = keywords; link; link = link->next) {
        const char *keyword = link->data, *home = has_room ? home_of(keyword) : NULL;
        if (!(home && put(tags, home, g_hash_table_lookup(contents->texts, keyword))) &&
            !is_routine(keyword))
            ts_lose(contents->losses, "the text %s", keyword);
    }
}

/* tifffile writes the shape of its array there, which may have changed. */
static void drop_layout_description(GimpMetadata *tags)
{
    g_autofree char *text = ts_exiv_get(tags, DESCRIPTION);
    if (text && g_regex_match_simple("^\\{\"shape\": \\[[0-9, ]*\\]\\}$", text, G_REGEX_RAW, 0))
        ts_exiv_remove(tags, DESCRIPTION);
}

static void give_to_image(const char *comment, GimpImage *image)
{
    if (!comment) {
        gimp_image_detach_parasite(image, PARASITE);
        return;
    }
    GimpParasite *parasite =
        gimp_parasite_new(PARASITE, GIMP_PARASITE_PERSISTENT, strlen(comment) + 1, comment);
    gimp_image_attach_parasite(image, parasite);
    gimp_parasite_free(parasite);
}

void ts_texts_fit(char **comment, GimpMetadata *tags, const TsFilePicture *picture,
                  const TsOutputFile *output)
{
    bool has_tags = ts_output_holds(output, TS_HOLDS_EXIF_AND_XMP);
    drop_layout_description(tags);
    if (!ts_file_type_is(output->type, "png") || output->type != picture->contents.type)
        fit_keywords(tags, &picture->contents, has_tags);
    bool is_gif = ts_output_has_quirk(output, TS_QUIRK_PALETTE);
    if (*comment && **comment &&
        (!ts_output_holds(output, TS_HOLDS_COMMENT) || (is_gif && !g_str_is_ascii(*comment)))) {
        if (!has_tags || !(put(tags, DESCRIPTION, *comment) || put(tags, USER_COMMENT, *comment)))
            ts_lose(picture->contents.losses, "the comment");
        g_clear_pointer(comment, g_free);
    }
    /* Without one, GIF's exporter writes GIMP's. */
    give_to_image(!*comment && is_gif ? "" : *comment, picture->image);
}
