#include "batch/contents/jpeg_extras.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include "batch/contents/probe.h"

typedef struct jpeg_marker_struct Segment;

/* The first of that application whose data starts with the label, or NULL. */
static const Segment *find(const Segment *segment, int application, const char *label)
{
    for (; segment; segment = segment->next)
        if (segment->marker == JPEG_APP0 + application && segment->data_length > strlen(label) &&
            memcmp(segment->data, label, strlen(label)) == 0)
            return segment;
    return NULL;
}

static bool mentions(const Segment *segment, const char *text)
{
    return segment && ts_find_bytes(segment->data, segment->data + segment->data_length, text);
}

static size_t number_at(const Segment *index, size_t offset, size_t size)
{
    const uint8_t *tiff = index->data + sizeof "MPF";
    size_t number = 0;
    for (size_t byte = 0; byte < size && sizeof "MPF" + offset + size <= index->data_length; byte++)
        number = number << 8 | tiff[offset + (*tiff == 'M' ? byte : size - 1 - byte)];
    return number;
}

/* Most cameras' multi-picture index lists only the picture and previews of it, which are stale. */
static bool lists_other_pictures(const Segment *index)
{
    enum { ENTRIES = 0xb002, ENTRY_SIZE = 16, PREVIEW = 1 };
    size_t directory = number_at(index, 4, 4);
    for (size_t tag = 0; tag < number_at(index, directory, 2); tag++) {
        size_t field = directory + 2 + 12 * tag;
        if (number_at(index, field, 2) != ENTRIES)
            continue;
        size_t size = MIN(number_at(index, field + 4, 4), index->data_length);
        size_t first = number_at(index, field + 8, 4);
        for (size_t entry = ENTRY_SIZE; entry < size; entry += ENTRY_SIZE)
            if ((number_at(index, first + entry, 4) >> 16 & 0xff) != PREVIEW)
                return true;
    }
    return false;
}

void ts_jpeg_lose_extras(const Segment *segments, const uint8_t *rest, const uint8_t *end,
                         GString *losses)
{
    const Segment *xmp = find(segments, 1, "http://ns.adobe.com/xap/");
    const Segment *index = find(segments, 2, "MPF");
    if (find(segments, 2, "urn:iso:std:iso:ts:21496") || ts_find_bytes(rest, end, "HDRGainMap") ||
        mentions(xmp, "hdr-gain-map") || mentions(xmp, "GainMap"))
        ts_lose(losses, "the HDR gain map");
    else if (index ? lists_other_pictures(index) : ts_find_bytes(rest, end, "\xff\xd8\xff") != NULL)
        ts_lose(losses, "the other pictures in the file");
    if (ts_find_bytes(rest, end, "ftypmp4") || ts_find_bytes(rest, end, "ftypiso"))
        ts_lose(losses, "the motion photo's video");
    if (find(segments, 1, "http://ns.adobe.com/xmp/extension/"))
        ts_lose(losses, "the extended XMP, such as a depth map");
    if (find(segments, 11, "JP"))
        ts_lose(losses, "the content credentials or other JUMBF boxes");
    if (find(segments, 1, "FLIR"))
        ts_lose(losses, "the thermal data");
}
