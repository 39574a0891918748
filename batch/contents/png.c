/* GIMP overlooks a PNG's cICP and its texts, shows a damaged one as far as it gets, and moves the
 * pixels by oFFs. 3.0 takes an animation's first frame. */
#include <png.h>
#include <string.h>

#include "batch/contents/library.h"
#include "batch/contents/probe.h"

/* clang-format off */
#define FUNCTIONS(F) \
    F(png_get_libpng_ver) F(png_create_read_struct) F(png_create_info_struct) \
    F(png_destroy_read_struct) F(png_set_read_fn) F(png_get_io_ptr) F(png_get_error_ptr) \
    F(png_set_keep_unknown_chunks) F(png_set_read_user_chunk_fn) F(png_get_user_chunk_ptr) \
    F(png_set_chunk_malloc_max) F(png_read_info) F(png_read_end) F(png_get_text) F(png_get_valid) \
    F(png_error) F(png_get_io_chunk_type)
/* clang-format on */
TS_LIBRARY(libpng, FUNCTIONS, "libpng16.so.16", "libpng16-16.dll")

typedef struct {
    const TsProbed *file;
    size_t position;
    jmp_buf escape;
    GError **error;
    bool has_ended, is_animated, has_code_points;
    uint8_t code_points[4]; /* of ITU-T H.273: primaries, transfer, matrix, and full range */
    TsContents *contents;
} Reading;

static void give_up(png_structp png, const char *reason)
{
    Reading *reading = libpng.png_get_error_ptr(png);
    /* Some versions find the end out of place, since they have not decoded the pixels. */
    reading->has_ended =
        libpng.png_get_io_chunk_type(png) == png_get_uint_32((png_const_bytep) "IEND");
    if (!reading->has_ended)
        ts_refuse(reading->error, "%s%s",
                  g_str_equal(reason, TS_CUT_SHORT) ? "" : "it is damaged: ", reason);
    longjmp(reading->escape, 1);
}

static void keep_quiet(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *warning)
{
}

static void supply(png_structp png, png_bytep bytes, size_t count)
{
    Reading *reading = libpng.png_get_io_ptr(png);
    if (count > reading->file->size - reading->position)
        libpng.png_error(png, TS_CUT_SHORT);
    memcpy(bytes, reading->file->data + reading->position, count);
    reading->position += count;
}

static int note_chunk(png_structp png, png_unknown_chunkp chunk)
{
    Reading *reading = libpng.png_get_user_chunk_ptr(png);
    const char *name = (const char *)chunk->name;
    if (g_str_equal(name, "acTL"))
        reading->is_animated = chunk->size < 4 || png_get_uint_32(chunk->data) > 1;
    if (g_str_equal(name, "cICP") && chunk->size == sizeof reading->code_points) {
        reading->has_code_points = true;
        memcpy(reading->code_points, chunk->data, chunk->size);
    }
    if (g_str_equal(name, "caBX"))
        ts_lose(reading->contents->losses, "the content credentials");
    /* By PNG's rule, the others describe the old pixels. */
    if (g_ascii_islower(name[0]) && g_ascii_islower(name[3]))
        ts_lose(reading->contents->native, "the chunk %s", name);
    return 1;
}

/* As unknown chunks, the pixels are checked against their sums but not decoded. */
static bool read_chunks(png_structp png, png_infop info, Reading *reading)
{
    static const png_byte unknown[] = "acTL\0fcTL\0fdAT\0cICP\0IDAT";
    if (setjmp(reading->escape))
        return reading->has_ended;
    libpng.png_set_read_fn(png, reading, supply);
    libpng.png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, unknown, sizeof unknown / 5);
    libpng.png_set_read_user_chunk_fn(png, reading, note_chunk);
    libpng.png_set_chunk_malloc_max(png, MAX(reading->file->size, 1 << 23));
    libpng.png_read_info(png, info);
    libpng.png_read_end(png, info);
    return true;
}

static void note_text(const png_text *text, TsContents *contents)
{
    if (ts_png_keyword_has_tags(text->key) || !*text->text)
        return;
    char *words = text->compression >= PNG_ITXT_COMPRESSION_NONE
                      ? g_utf8_make_valid(text->text, -1)
                      : g_convert(text->text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    if (g_str_equal(text->key, "Comment") && !contents->comment)
        contents->comment = words;
    else
        g_hash_table_insert(contents->texts, g_strdup(text->key), words);
}

static void note_code_points(const uint8_t *points, TsContents *contents)
{
    enum { BT_709 = 1, BT_2020 = 9, DISPLAY_P3 = 12, LINEAR = 8, SRGB = 13 };
    static const TsPrimaries known[] = {
        [BT_709] = {{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06}},
        [BT_2020] = {{0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}},
        [DISPLAY_P3] = {{0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},
    };
    size_t primaries = points[0];
    int transfer = points[1];
    if (primaries >= G_N_ELEMENTS(known) || !known[primaries].xy[0] || !points[3] ||
        (transfer != LINEAR && transfer != SRGB)) {
        contents->colour_coding = ts_hdr_name(transfer) ? ts_hdr_name(transfer) : "cICP's";
    } else if (primaries != BT_709 || transfer != SRGB) {
        contents->faults.primaries = known[primaries];
        contents->faults.primaries.is_linear = transfer == LINEAR;
    }
}

static void note_contents(png_structp png, png_infop info, const Reading *reading)
{
    TsContents *contents = reading->contents;
    png_textp texts;
    for (int index = 0, count = libpng.png_get_text(png, info, &texts, NULL); index < count;
         index++)
        note_text(&texts[index], contents);
    contents->has_resolution = libpng.png_get_valid(png, info, PNG_INFO_pHYs);
    if (libpng.png_get_valid(png, info, PNG_INFO_oFFs))
        ts_lose(contents->native, "its offset on the page");
    if (libpng.png_get_valid(png, info, PNG_INFO_pCAL | PNG_INFO_sCAL))
        ts_lose(contents->native, "its calibration");
    contents->has_fallback_profile = libpng.png_get_valid(png, info, PNG_INFO_iCCP);
    if (reading->has_code_points)
        note_code_points(reading->code_points, contents);
}

bool ts_probe_png(const TsProbed *file, TsContents *contents, GError **error)
{
    if (!open_libpng(contents->losses))
        return true;
    Reading reading = {file, .error = error, .contents = contents};
    png_structp png = libpng.png_create_read_struct(libpng.png_get_libpng_ver(NULL), &reading,
                                                    give_up, keep_quiet);
    png_infop info = libpng.png_create_info_struct(png);
    bool is_sound = read_chunks(png, info, &reading);
    if (is_sound)
        note_contents(png, info, &reading);
    libpng.png_destroy_read_struct(&png, &info, NULL);
    return is_sound && (!reading.is_animated || ts_refuse(error, TS_ANIMATION));
}
