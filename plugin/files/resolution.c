#include "plugin/files/resolution.h"

#include <math.h>

#include "plugin/files/exiv.h"

enum { UNKNOWN = 72 };

/* Formats count dots in metres or centimetres, and JPEG's exporter rounds down. */
static double tidy(double dots_per_inch)
{
    return fabs(dots_per_inch - round(dots_per_inch)) < 0.02 ? round(dots_per_inch) : dots_per_inch;
}

/* GIMP puts its default into the tags of the files that it loads. */
static bool read_from_tags(const TsFileType *type, GimpMetadata *tags, double *x, double *y)
{
    GimpUnit *unit;
    g_autofree char *exif_unit = ts_exiv_get(tags, "Exif.Image.ResolutionUnit");
    bool is_stated = type && type->quirks & TS_QUIRK_EXIV2
                         ? g_strcmp0(exif_unit, "1") != 0
                         : type && type->holds & TS_HOLDS_EXIF_AND_XMP;
    return is_stated && gimp_metadata_get_resolution(tags, x, y, &unit);
}

/* Some exporters always write one, which should then be the one that means nothing. */
bool ts_resolution_read(const TsFilePicture *picture, GimpMetadata *tags)
{
    const TsContents *contents = &picture->contents;
    double x, y;
    gimp_image_get_resolution(picture->image, &x, &y);
    bool is_stated = contents->has_resolution || read_from_tags(contents->type, tags, &x, &y);
    if (!is_stated && !contents->has_scale && x == y)
        x = y = UNKNOWN;
    gimp_image_set_unit(picture->image, gimp_unit_inch());
    return gimp_image_set_resolution(picture->image, tidy(x), tidy(y)) && is_stated;
}

/* 72 and 96 are what programs write when they do not know; 300 is GIMP's own such number. */
static bool is_placeholder(double x, double y, const TsFileType *input)
{
    bool may_be_gimps = !(input->quirks & TS_QUIRK_EXIV2) && !(input->holds & TS_HOLDS_RESOLUTION);
    return x == y && (x == UNKNOWN || x == 96 || (x == 300 && may_be_gimps));
}

bool ts_resolution_fit(GimpMetadata *tags, const TsFilePicture *picture, const TsOutputFile *output)
{
    double x, y;
    gimp_image_get_resolution(picture->image, &x, &y);
    if (ts_output_holds(output, TS_HOLDS_RESOLUTION) ||
        is_placeholder(x, y, picture->contents.type))
        return false;
    if (!ts_output_holds(output, TS_HOLDS_EXIF_AND_XMP)) {
        ts_lose(picture->contents.losses, "the resolution");
        return false;
    }
    gimp_metadata_set_resolution(tags, x, y, gimp_unit_inch());
    return true;
}
