/* The formats that have no library, and whose headers say at a fixed place what GIMP overlooks. */
#include <string.h>

#include "batch/contents/probe.h"

bool ts_probe_bmp(const TsProbed *file, TsContents *contents, GError **error)
{
    enum { FILE_SIZE = 2, HEADER = 14, RESOLUTION = 38, SPACE = 70, PROFILE = 126 };
    enum { VERSION_5 = 124, EMBEDDED = 0x4d424544, ROW_PADDING = 3 };
    if (ts_little_endian(file, FILE_SIZE) > file->size + ROW_PADDING)
        return ts_refuse(error, TS_CUT_SHORT);
    contents->has_resolution = ts_little_endian(file, RESOLUTION) > 0;
    size_t start = HEADER + (size_t)ts_little_endian(file, PROFILE);
    size_t size = ts_little_endian(file, PROFILE + 4);
    if (ts_little_endian(file, HEADER) == VERSION_5 && ts_little_endian(file, SPACE) == EMBEDDED &&
        start + size <= file->size)
        contents->faults.profile = g_bytes_new(file->data + start, size);
    return true;
}

/* Padding may follow the last block's end and the trailer. */
bool ts_probe_gif(const TsProbed *file, TsContents *contents, GError **error)
{
    enum { PADDING = 512 };
    if (ts_find_bytes(file->data, file->data + file->size, "\vICCRGBG1012"))
        ts_lose(contents->losses, "the colour profile (the colours were taken for sRGB)");
    if (ts_find_bytes(file->data, file->data + file->size, "\vXMP DataXMP"))
        ts_lose(contents->losses, "XMP");
    for (size_t at = file->size - 1; at > 0 && at + PADDING > file->size; at--)
        if (file->data[at] == ';' && file->data[at - 1] == 0)
            return true;
    return ts_refuse(error, TS_CUT_SHORT);
}

/* GIMP fills in what is missing without a word. */
bool ts_probe_tga(const TsProbed *file, G_GNUC_UNUSED TsContents *contents, GError **error)
{
    enum { KIND = 2, COLOURS = 5, COLOUR_BITS = 7, SIZE = 12, BITS = 16, HEADER = 18 };
    enum { HAS_RUNS = 8, IS_RUN = 0x80, HALF = 0xffff };
    if (file->size < HEADER || file->data[1] > 1)
        return true;
    const uint8_t *data = file->data;
    size_t at = HEADER + data[0] +
                data[1] * (ts_little_endian(file, COLOURS) & HALF) * ((data[COLOUR_BITS] + 7) / 8);
    int64_t left =
        (int64_t)(ts_little_endian(file, SIZE) & HALF) * (ts_little_endian(file, SIZE) >> 16);
    size_t bytes = (data[BITS] + 7) / 8;
    while (data[KIND] & HAS_RUNS && left > 0 && at < file->size) {
        int count = (data[at] & ~IS_RUN) + 1;
        left -= count;
        at += 1 + bytes * (data[at] & IS_RUN ? 1 : count);
    }
    return at + bytes * MAX(left, 0) <= file->size || ts_refuse(error, TS_CUT_SHORT);
}

bool ts_probe_psd(const TsProbed *file, TsContents *contents, GError **error)
{
    enum { BITS = 23, MODE = 25, CMYK = 4, MULTICHANNEL = 7, DUOTONE = 8, LAB = 9 };
    int mode = file->size > MODE ? file->data[MODE] : 0;
    if (mode == MULTICHANNEL)
        return ts_refuse(error, TS_MISREAD, "a multichannel PSD");
    if (mode == CMYK || mode == LAB)
        contents->bits = file->data[BITS];
    if (mode == CMYK)
        ts_note_cmyk(contents);
    if (mode == DUOTONE || mode == LAB)
        ts_lose(contents->losses,
                mode == LAB ? "Lab (it became RGB)" : "duotone inks (it became grey)");
    return true;
}

bool ts_probe_pam(const TsProbed *file, TsContents *contents, G_GNUC_UNUSED GError **error)
{
    const char *header = (const char *)file->data;
    const char *end = g_strstr_len(header, (gssize)file->size, "ENDHDR");
    if (end && g_strstr_len(header, end - header, "TUPLTYPE CMYK"))
        ts_note_cmyk(contents);
    return true;
}
