/* The kinds of file that a batch picks from folders and can be asked to write: what each can hold
 * by way of GIMP, and what GIMP's exporter needs. docs/batch.md has the same table. */
#pragma once

#include <stdbool.h>

typedef enum {
    TS_HOLDS_GREY = 1 << 0,
    TS_HOLDS_COLOUR = 1 << 1,
    TS_HOLDS_ALPHA = 1 << 2,
    TS_HOLDS_PROFILE = 1 << 3,
    TS_HOLDS_ORIENTATION = 1 << 4, /* in a tag that viewers follow */
    TS_HOLDS_RESOLUTION = 1 << 5,  /* apart from Exif's */
    TS_HOLDS_COMMENT = 1 << 6,     /* likewise */
    TS_HOLDS_EXIF_AND_XMP = 1 << 7,
    TS_HOLDS_IPTC = 1 << 8,
    TS_HOLDS_PATHS = 1 << 9, /* and channels */
} TsHolds;

typedef enum {
    TS_QUIRK_PALETTE = 1 << 0,         /* 256 colours, of which one may be clear; ASCII comments */
    TS_QUIRK_LINEAR = 1 << 1,          /* its numbers are linear light, always in floating point */
    TS_QUIRK_ALPHA_IS_COLOUR = 1 << 2, /* the exporter drops a grey picture's alpha */
    TS_QUIRK_LOSSY_IS_SRGB = 1 << 3,   /* the exporter keeps a profile only when lossless */
    TS_QUIRK_SRGB_IN_3_0 = 1 << 4,     /* that exporter makes the pixels sRGB under any profile */
    TS_QUIRK_EXIV2 = 1 << 5,           /* its tags can be read and written without GIMP */
} TsQuirks;

typedef enum { TS_ALWAYS_LOSSLESS, TS_ALWAYS_LOSSY, TS_LOSSY_OR_NOT } TsCoding;

typedef struct {
    const char *extension;
    const char *name;
    const char *loader, *exporter; /* procedures */
    int bits;                      /* of its deepest whole numbers */
    int float_bits;                /* or 0 */
    TsHolds holds;
    TsQuirks quirks;
    TsCoding coding;
    bool is_document;    /* its layers make one picture, and are not frames or pages */
    const char *same_as; /* another extension, whose row this one stands for */
} TsFileType;

/* Ends with an empty one. */
extern const TsFileType ts_file_types[];

/* In either case; NULL if there is none. */
const TsFileType *ts_file_type_find(const char *extension);

/* The type may be NULL. */
bool ts_file_type_is(const TsFileType *type, const char *extension);

/* What follows the name's last dot, or the empty end of the path. */
const char *ts_path_extension(const char *path);

bool ts_path_is_xcf(const char *path);
