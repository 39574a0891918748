/* Each format has a probe, which fills in a file's contents or refuses it. A file that a probe
 * cannot make out is left for GIMP to judge. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "batch/contents/contents.h"
#include "batch/contents/losses.h"
#include "recipes/refusal.h"

typedef struct {
    const char *path;
    const uint8_t *data;
    size_t size;
    int gimp_minor;
    bool is_strict;
} TsProbed;

typedef bool TsProbe(const TsProbed *file, TsContents *contents, GError **error);

TsProbe ts_probe_bmp, ts_probe_exr, ts_probe_gif, ts_probe_heif, ts_probe_jpeg, ts_probe_jxl,
    ts_probe_pam, ts_probe_png, ts_probe_psd, ts_probe_tga, ts_probe_tiff, ts_probe_webp;

#define TS_CUT_SHORT "the file is cut short"
#define TS_ANIMATION "it is an animation, and a batch takes single pictures"
#define TS_PAGES "it has %d frames or pages, and a batch takes single pictures"
#define TS_MISREAD "GIMP cannot read %s rightly"
#define TS_CMYK "CMYK (it became RGB)"

static inline void ts_note_cmyk(TsContents *contents)
{
    contents->faults.was_cmyk = true;
    ts_lose(contents->losses, TS_CMYK);
}

/* Of four bytes; 0 past the end. */
static inline uint32_t ts_little_endian(const TsProbed *file, size_t offset)
{
    uint32_t number = 0;
    if (offset + sizeof number <= file->size)
        memcpy(&number, file->data + offset, sizeof number);
    return GUINT32_FROM_LE(number);
}

/* Where the text first stands, or NULL. For two bytes, memmem is several times slower. */
static inline const uint8_t *ts_find_bytes(const uint8_t *start, const uint8_t *end,
                                           const char *text)
{
    size_t length = strlen(text);
    for (const uint8_t *at = start; (at = memchr(at, *text, end - at)); at++)
        if ((size_t)(end - at) >= length && memcmp(at, text, length) == 0)
            return at;
    return NULL;
}

/* The name of a transfer function of ITU-T H.273 if it is HDR, or NULL. */
static inline const char *ts_hdr_name(int transfer)
{
    return transfer == 16 ? "HDR (PQ)" : transfer == 18 ? "HDR (HLG)" : NULL;
}
