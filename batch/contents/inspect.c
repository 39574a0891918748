#include "batch/contents/inspect.h"

#include <gio/gio.h>
#include <string.h>

#include "batch/contents/probe.h"

typedef struct {
    size_t offset, size;
    const char *bytes, *extension;
    TsProbe *probe;
} Signature;

#define AT(offset, bytes) offset, sizeof(bytes) - 1, bytes

static const Signature signatures[] = {
    {AT(0, "\x89PNG\r\n\x1a\n"), "png", ts_probe_png},
    {AT(0, "\xff\xd8\xff"), "jpg", ts_probe_jpeg},
    {AT(0, "II*\0"), "tif", ts_probe_tiff},
    {AT(0, "MM\0*"), "tif", ts_probe_tiff},
    {AT(0, "II+\0"), "tif", ts_probe_tiff},
    {AT(0, "MM\0+"), "tif", ts_probe_tiff},
    {AT(8, "WEBP"), "webp", ts_probe_webp},
    {AT(0, "\xff\x0a"), "jxl", ts_probe_jxl},
    {AT(4, "JXL \r\n\x87\n"), "jxl", ts_probe_jxl},
    {AT(4, "ftypavi"), "avif", ts_probe_heif},
    {AT(4, "ftyphei"), "heic", ts_probe_heif},
    {AT(4, "ftyphev"), "heic", ts_probe_heif},
    {AT(4, "ftypmif1"), "heic", ts_probe_heif},
    {AT(4, "ftypmsf1"), "heic", ts_probe_heif},
    {AT(0, "v/1\x01"), "exr", ts_probe_exr},
    {AT(0, "8BPS"), "psd", ts_probe_psd},
    {AT(0, "BM"), "bmp", ts_probe_bmp},
    {AT(0, "P7\n"), "pam", ts_probe_pam},
    {AT(0, "GIF8"), "gif", ts_probe_gif},
    {AT(0, "gimp xcf "), "xcf"},
};

/* Most cameras' raw files start as TIFFs, and have loaders of their own. */
static bool is_named_as_raw(const char *path)
{
    g_autofree char *kind = g_content_type_guess(path, NULL, 0, NULL);
    return g_content_type_is_a(kind, "image/x-dcraw");
}

static const Signature *signature_of(const TsProbed *file)
{
    for (size_t index = 0; index < G_N_ELEMENTS(signatures); index++) {
        const Signature *signature = &signatures[index];
        if (file->size >= signature->offset + signature->size &&
            memcmp(file->data + signature->offset, signature->bytes, signature->size) == 0)
            return signature;
    }
    return NULL;
}

bool ts_contents_read(const char *path, int gimp_minor, bool strict, TsContents *contents,
                      GError **error)
{
    *contents = (TsContents){
        .type = ts_file_type_find(ts_path_extension(path)),
        .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .losses = g_string_new(NULL),
        .native = g_string_new(NULL),
    };
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, error);
    if (!mapped)
        return false;
    TsProbed file = {path, (const uint8_t *)g_mapped_file_get_contents(mapped),
                     g_mapped_file_get_length(mapped), gimp_minor, strict};
    const Signature *signature = signature_of(&file);
    if (!signature && ts_file_type_is(contents->type, "tga")) /* which has none */
        return ts_probe_tga(&file, contents, error);
    if (!signature || (!contents->type && is_named_as_raw(path)))
        return true;
    contents->is_misnamed = !ts_file_type_is(contents->type, signature->extension);
    contents->type = ts_file_type_find(signature->extension);
    contents->is_document = contents->type->is_document;
    contents->has_resolution = contents->type->holds & TS_HOLDS_RESOLUTION;
    return !signature->probe || signature->probe(&file, contents, error);
}
