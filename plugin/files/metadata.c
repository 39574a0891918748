#include "plugin/files/metadata.h"

#include "plugin/files/exiv.h"
#include "plugin/files/exr_primaries.h"
#include "plugin/files/png_chunks.h"
#include "plugin/files/resolution.h"
#include "plugin/files/tag_kinds.h"
#include "plugin/files/texts.h"
#include "recipes/refusal.h"

/* The loaders of AVIF, HEIC and JPEG XL may drop XMP. They have turned the pixels already. */
static GimpMetadata *with_dropped_xmp(GimpMetadata *loaded, GFile *file)
{
    g_autoptr(GimpMetadata) own = gimp_metadata_load_from_file(file, NULL);
    g_auto(GStrv) names = own ? ts_exiv_names(own) : NULL;
    for (char **name = names; names && *name; name++)
        if (g_str_has_prefix(*name, "Xmp.")) {
            ts_exiv_remove(own, "Exif.Image.Orientation");
            ts_exiv_remove(own, "Xmp.tiff.Orientation");
            g_clear_object(&loaded);
            return g_steal_pointer(&own);
        }
    return loaded;
}

static GimpMetadata *tags_of(const TsFilePicture *picture)
{
    const TsContents *contents = &picture->contents;
    g_autoptr(GFile) file = g_file_new_for_path(picture->path);
    bool is_direct = contents->type && contents->type->quirks & TS_QUIRK_EXIV2;
    GimpMetadata *tags = is_direct ? gimp_metadata_load_from_file(file, NULL)
                                   : gimp_image_get_metadata(picture->image);
    if (!is_direct && contents->type && contents->type->coding == TS_LOSSY_OR_NOT)
        tags = with_dropped_xmp(tags, file);
    if (!tags && contents->has_unread_tags)
        ts_lose(contents->losses, "its tags (GIMP cannot read them)");
    return tags ? tags : gimp_metadata_new();
}

static int orientation_of(const TsFilePicture *picture, GimpMetadata *tags)
{
    g_autofree char *tag = ts_exiv_get(tags, "Exif.Image.Orientation");
    tag = tag ? tag : ts_exiv_get(tags, "Xmp.tiff.Orientation");
    gint64 orientation = tag ? g_ascii_strtoll(tag, NULL, 10) : picture->contents.orientation;
    return orientation >= 1 && orientation <= 8 ? (int)orientation : 1;
}

bool ts_metadata_read(const TsFilePicture *picture, TsMetadata *metadata, GError **error)
{
    if (!ts_exiv_open(picture->contents.losses))
        return ts_refuse(error, "this GIMP's gexiv2 is unknown to Tessera");
    metadata->tags = tags_of(picture);
    metadata->comment = ts_texts_read_comment(picture, metadata->tags);
    metadata->orientation = orientation_of(picture, metadata->tags);
    metadata->has_resolution = ts_resolution_read(picture, metadata->tags);
    return true;
}

void ts_metadata_clear(TsMetadata *metadata)
{
    g_clear_object(&metadata->tags);
    g_free(metadata->comment);
}

static void update(GimpMetadata *tags, const char *name, int number, bool even_if_absent)
{
    g_autofree char *old = ts_exiv_get(tags, name), *text = g_strdup_printf("%d", number);
    if (old ? !g_str_equal(old, text) : even_if_absent)
        ts_exiv_set(tags, name, text);
}

static void update_geometry(TsMetadata *metadata, GimpImage *image)
{
    static const char *const sizes[][2] = {
        {"Exif.Photo.PixelXDimension", "Exif.Photo.PixelYDimension"},
        {"Xmp.exif.PixelXDimension", "Xmp.exif.PixelYDimension"},
        {"Xmp.tiff.ImageWidth", "Xmp.tiff.ImageLength"},
    };
    int width = gimp_image_get_width(image), height = gimp_image_get_height(image);
    for (size_t index = 0; index < G_N_ELEMENTS(sizes); index++) {
        update(metadata->tags, sizes[index][0], width, false);
        update(metadata->tags, sizes[index][1], height, false);
    }
    bool is_turned = metadata->orientation != 1;
    update(metadata->tags, "Exif.Image.Orientation", metadata->orientation, is_turned);
    update(metadata->tags, "Xmp.tiff.Orientation", metadata->orientation, false);
    metadata->is_needed |= is_turned;
}

/* The family's name if the output has no room for any of it, the tag's own, or NULL. */
static const char *lost_with(const char *name, const TsOutputFile *output)
{
    if (g_str_has_prefix(name, "Iptc."))
        return ts_output_holds(output, TS_HOLDS_IPTC) ? NULL : "IPTC";
    if (!ts_output_holds(output, TS_HOLDS_EXIF_AND_XMP))
        return g_str_has_prefix(name, "Xmp.") ? "XMP" : "Exif";
    bool is_sifted = !ts_output_has_quirk(output, TS_QUIRK_EXIV2) && !output->type->is_document;
    return is_sifted && !gimp_metadata_is_tag_supported(name, "") ? name : NULL;
}

static void sift_tags(TsMetadata *metadata, const TsFilePicture *picture,
                      const TsOutputFile *output)
{
    g_auto(GStrv) names = ts_exiv_names(metadata->tags);
    const char *last_loss = NULL;
    for (char **name = names; *name; name++) {
        TsTagKind kind = ts_tag_kind(*name);
        const char *loss = lost_with(*name, output);
        if (loss || kind == TS_TAG_STALE || (kind == TS_TAG_COLOUR && picture->is_recoloured))
            ts_exiv_remove(metadata->tags, *name);
        if (loss && kind == TS_TAG_CONTENT && g_strcmp0(loss, last_loss) != 0)
            ts_lose(picture->contents.losses, "%s", last_loss = loss);
        metadata->is_needed |= !loss && kind >= TS_TAG_ROUTINE;
    }
}

void ts_metadata_fit(TsMetadata *metadata, const TsFilePicture *picture, const TsOutputFile *output)
{
    ts_texts_fit(&metadata->comment, metadata->tags, picture, output);
    if (metadata->has_resolution)
        metadata->is_needed |= ts_resolution_fit(metadata->tags, picture, output);
    update_geometry(metadata, picture->image);
    sift_tags(metadata, picture, output);
    if (ts_output_holds(output, TS_HOLDS_EXIF_AND_XMP) &&
        !ts_output_has_quirk(output, TS_QUIRK_EXIV2))
        gimp_image_set_metadata(picture->image, metadata->tags);
}

static bool has_tags(GimpMetadata *tags)
{
    g_auto(GStrv) names = ts_exiv_names(tags);
    return *names;
}

static bool save_tags(const TsMetadata *metadata, const TsFilePicture *picture,
                      const TsOutputFile *output, GError **error)
{
    if (!metadata->is_needed || !has_tags(metadata->tags))
        return true;
    ts_exiv_set_comment(metadata->tags,
                        ts_file_type_is(output->type, "jpg") ? metadata->comment : NULL);
    g_autoptr(GFile) file = g_file_new_for_path(output->path);
    g_autoptr(GError) reason = NULL;
    if (gimp_metadata_save_to_file(metadata->tags, file, &reason))
        return true;
    const char *why = reason ? reason->message : "Exiv2 gave no reason";
    ts_lose(picture->contents.losses, "its tags (%s)", why);
    return metadata->orientation == 1 || ts_refuse(error, "cannot write its orientation: %s", why);
}

/* Exiv2 would put Exif into a text, where viewers do not look for the orientation. */
static bool write_png(const TsMetadata *metadata, const TsFilePicture *picture,
                      const TsOutputFile *output, GError **error)
{
    g_autoptr(GBytes) exif = metadata->is_needed ? ts_exiv_take_exif(metadata->tags) : NULL;
    TsPngChanges changes = {
        .original = picture->contents.type == output->type ? picture->path : NULL,
        .takes_colours = !picture->is_recoloured,
        .is_data = picture->is_data,
        .exif = exif,
    };
    return save_tags(metadata, picture, output, error) &&
           (!(changes.original || changes.is_data || exif) ||
            ts_png_amend(output->path, &changes, picture->contents.losses, error));
}

bool ts_metadata_write(const TsMetadata *metadata, const TsFilePicture *picture,
                       const TsOutputFile *output, GError **error)
{
    if (ts_file_type_is(output->type, "exr"))
        return ts_exr_correct_primaries(picture, output->path, error);
    if (ts_file_type_is(output->type, "png"))
        return write_png(metadata, picture, output, error);
    return !ts_output_has_quirk(output, TS_QUIRK_EXIV2) ||
           save_tags(metadata, picture, output, error);
}
