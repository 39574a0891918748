/* What a file holds that GIMP will not tell, and what GIMP's loader will get wrong in it. */
#pragma once

#include <glib.h>

#include "batch/file_types.h"

/* Chromaticities: x and y of white, red, green and blue. */
typedef struct {
    double xy[8];
    bool is_linear; /* or else it has sRGB's curve */
} TsPrimaries;

/* What is to be put right once the file is loaded. */
typedef struct {
    bool flipped_across, flipped_down;
    bool is_inverted, is_premultiplied;
    bool was_cmyk; /* without a profile, the inks were taken for linear light */
    bool has_false_alpha, has_false_colour;
    bool has_false_layers; /* only the lowest is the picture */
    GBytes *profile;       /* one that GIMP overlooks, or NULL */
    TsPrimaries primaries; /* likewise, or zeros */
} TsFaults;

typedef struct {
    const TsFileType *type; /* by its signature, or else by its name; or NULL */
    bool is_misnamed;
    TsFaults faults;
    int bits;        /* of whole numbers; 0 if GIMP's precision tells */
    int orientation; /* as in Exif; 0 if Exif tells */
    bool is_lossy, is_progressive, has_associated_alpha;
    int jpeg_quality;             /* the lowest whose every step is as fine as this JPEG's; or 0 */
    const char *tiff_compression; /* in the exporter's words, or NULL */
    bool is_document;             /* its layers make one picture */
    bool has_resolution;
    bool has_scale;            /* a resolution without a unit, as ImageJ writes it */
    bool has_unread_tags;      /* they are lost unless Exiv2 can read the file */
    const char *colour_coding; /* one that GIMP knows nothing of, such as HDR; or NULL */
    bool has_fallback_profile; /* for readers that do not know that coding */
    char *comment;
    GHashTable *texts; /* by their keywords */
    GString *losses;   /* what the output will lack */
    GString *native;   /* what it will lack too, unless it is of the same format */
} TsContents;

void ts_contents_clear(TsContents *contents);

/* Whether a PNG's text of that name holds Exif, XMP, IPTC or a profile. */
static inline bool ts_png_keyword_has_tags(const char *keyword)
{
    return g_str_has_prefix(keyword, "Raw profile type ") ||
           g_str_equal(keyword, "XML:com.adobe.xmp");
}
