#include "plugin/files/png_chunks.h"

#include <errno.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "batch/contents/contents.h"
#include "batch/contents/library.h"
#include "recipes/refusal.h"

#define FUNCTIONS(F) F(crc32)
TS_LIBRARY(zlib, FUNCTIONS, "libz.so.1", "zlib1.dll")

enum { SIGNATURE = 8, TYPE = 4, DATA = 8, FRAME = 12 };

#define COLOURS "cHRM cICP cLLI gAMA iCCP mDCV sRGB"
#define TEXTS "iTXt tEXt zTXt"
#define GEOMETRY "pCAL sCAL sTER"

typedef struct {
    const uint8_t *start;
    size_t size; /* with its length, type and checksum */
} Chunk;

static bool is_one_of(const Chunk *chunk, const char *types)
{
    for (size_t at = 0; at < strlen(types); at += sizeof "IEND")
        if (memcmp(chunk->start + TYPE, types + at, strlen("IEND")) == 0)
            return true;
    return false;
}

static bool step(Chunk *chunk, const uint8_t *end)
{
    const uint8_t *at = chunk->start + chunk->size;
    if (end - at < FRAME || is_one_of(chunk, "IEND") ||
        png_get_uint_32(at) > (size_t)(end - at - FRAME))
        return false;
    *chunk = (Chunk){at, FRAME + (size_t)png_get_uint_32(at)};
    return true;
}

/* Whether the original's chunks of this kind replace the exporter's. */
static bool is_inherited(const Chunk *chunk, const TsPngChanges *changes)
{
    if (!changes->original || is_one_of(chunk, "eXIf"))
        return false;
    if (is_one_of(chunk, COLOURS))
        return changes->takes_colours;
    if (is_one_of(chunk, TEXTS)) {
        g_autofree char *keyword =
            g_strndup((const char *)chunk->start + DATA, chunk->size - FRAME);
        return !ts_png_keyword_has_tags(keyword);
    }
    bool is_safe_to_copy = g_ascii_islower(chunk->start[TYPE + 3]);
    return is_safe_to_copy || is_one_of(chunk, GEOMETRY);
}

static void put_number(uint32_t number, FILE *file)
{
    uint32_t bytes = GUINT32_TO_BE(number);
    fwrite(&bytes, sizeof bytes, 1, file);
}

static void put_exif(GBytes *exif, FILE *file)
{
    static const uint8_t type[] = {'e', 'X', 'I', 'f'};
    gsize size;
    const uint8_t *data = g_bytes_get_data(exif, &size);
    put_number(size, file);
    fwrite(type, sizeof type, 1, file);
    fwrite(data, size, 1, file);
    put_number(zlib.crc32(zlib.crc32(0, type, sizeof type), data, size), file);
}

static void put_additions(GMappedFile *original, const TsPngChanges *changes, GString *losses,
                          FILE *file)
{
    if (changes->exif && open_zlib(losses))
        put_exif(changes->exif, file);
    if (!original)
        return;
    const uint8_t *start = (const uint8_t *)g_mapped_file_get_contents(original);
    const uint8_t *end = start + g_mapped_file_get_length(original);
    for (Chunk chunk = {start, SIGNATURE}; step(&chunk, end);)
        if (is_inherited(&chunk, changes))
            fwrite(chunk.start, chunk.size, 1, file);
}

bool ts_png_amend(const char *path, const TsPngChanges *changes, GString *losses, GError **error)
{
    g_autoptr(GMappedFile) original =
        changes->original ? g_mapped_file_new(changes->original, FALSE, error) : NULL;
    g_autofree uint8_t *old = NULL;
    gsize size;
    if ((changes->original && !original) || !g_file_get_contents(path, (char **)&old, &size, error))
        return false;
    FILE *file = fopen(path, "wb");
    if (!file)
        return ts_refuse(error, "cannot write it: %s", g_strerror(errno));
    fwrite(old, MIN(size, SIGNATURE), 1, file);
    for (Chunk chunk = {old, SIGNATURE}; step(&chunk, old + size);) {
        if (!is_inherited(&chunk, changes) && !(changes->is_data && is_one_of(&chunk, COLOURS)))
            fwrite(chunk.start, chunk.size, 1, file);
        if (is_one_of(&chunk, "IHDR"))
            put_additions(original, changes, losses, file);
    }
    bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) ||
           ts_refuse(error, "cannot write it: %s", g_strerror(errno));
}
