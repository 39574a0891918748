#include "batch/file_types.h"

#include <glib.h>
#include <string.h>

#define PLAIN (TS_HOLDS_GREY | TS_HOLDS_COLOUR)
#define CLEAR (PLAIN | TS_HOLDS_ALPHA)
#define TAGS (TS_HOLDS_EXIF_AND_XMP | TS_HOLDS_IPTC)
#define PHOTO (TS_HOLDS_PROFILE | TS_HOLDS_ORIENTATION | TAGS)
#define HEIF (TS_HOLDS_COLOUR | TS_HOLDS_ALPHA | TS_HOLDS_PROFILE | TS_HOLDS_EXIF_AND_XMP)

/* The loaders' faults depend on the file, and are in contents/, by format. */
const TsFileType ts_file_types[] = {
    {"avif", "AVIF", "file-heif-av1-load", "file-heif-av1-export", 12, 0, HEIF,
     .coding = TS_LOSSY_OR_NOT},
    {"bmp", "BMP", "file-bmp-load", "file-bmp-export", 8, 0, CLEAR | TS_HOLDS_RESOLUTION,
     TS_QUIRK_ALPHA_IS_COLOUR},
    {"exr", "OpenEXR", "file-exr-load", "file-exr-export", 16, 32, CLEAR | TS_HOLDS_PROFILE,
     TS_QUIRK_LINEAR},
    {"gif", "GIF", "file-gif-load", "file-gif-export", 8, 0, CLEAR | TS_HOLDS_COMMENT,
     TS_QUIRK_PALETTE},
    {"heic", "HEIC", "file-heif-load", "file-heif-export", 12, 0, HEIF, .coding = TS_LOSSY_OR_NOT},
    {"heif", .same_as = "heic"},
    {"jfif", .same_as = "jpg"},
    {"jpe", .same_as = "jpg"},
    {"jpeg", .same_as = "jpg"},
    {"jpg", "JPEG", "file-jpeg-load", "file-jpeg-export", 8, 0,
     PLAIN | PHOTO | TS_HOLDS_RESOLUTION | TS_HOLDS_COMMENT, TS_QUIRK_EXIV2, TS_ALWAYS_LOSSY},
    {"jxl", "JPEG XL", "file-jpegxl-load", "file-jpegxl-export", 16, 0,
     CLEAR | TS_HOLDS_PROFILE | TS_HOLDS_EXIF_AND_XMP, TS_QUIRK_LOSSY_IS_SRGB, TS_LOSSY_OR_NOT},
    {"pam", "PAM", "file-pnm-load", "file-pam-export", 16, 0, CLEAR},
    {"pfm", "PFM", "file-pnm-load", "file-pfm-export", 16, 32, PLAIN, TS_QUIRK_LINEAR},
    {"pgm", "PGM", "file-pnm-load", "file-pgm-export", 16, 0, TS_HOLDS_GREY},
    {"png", "PNG", "file-png-load", "file-png-export", 16, 0,
     CLEAR | PHOTO | TS_HOLDS_RESOLUTION | TS_HOLDS_COMMENT, TS_QUIRK_EXIV2},
    {"pnm", "PNM", "file-pnm-load", "file-pnm-export", 16, 0, PLAIN},
    {"ppm", "PPM", "file-pnm-load", "file-ppm-export", 16, 0, TS_HOLDS_COLOUR},
    {"psd", "PSD", "file-psd-load", "file-psd-export", 16, 0,
     CLEAR | TS_HOLDS_PROFILE | TAGS | TS_HOLDS_RESOLUTION | TS_HOLDS_PATHS,
     TS_QUIRK_EXIV2 | TS_QUIRK_SRGB_IN_3_0, .is_document = true},
    {"tga", "TGA", "file-tga-load", "file-tga-export", 8, 0, CLEAR},
    {"tif", "TIFF", "file-tiff-load", "file-tiff-export", 32, 64,
     CLEAR | PHOTO | TS_HOLDS_RESOLUTION, TS_QUIRK_EXIV2},
    {"tiff", .same_as = "tif"},
    {"webp", "WebP", "file-webp-load", "file-webp-export", 8, 0, HEIF | TS_HOLDS_ORIENTATION,
     TS_QUIRK_EXIV2, TS_LOSSY_OR_NOT},
    {"xcf", "XCF", "gimp-xcf-load", "gimp-xcf-save", 32, 64,
     CLEAR | TS_HOLDS_PROFILE | TAGS | TS_HOLDS_RESOLUTION | TS_HOLDS_COMMENT | TS_HOLDS_PATHS,
     .is_document = true},
    {0},
};

static const TsFileType *row_of(const char *extension)
{
    for (const TsFileType *type = ts_file_types; type->extension; type++)
        if (g_ascii_strcasecmp(type->extension, extension) == 0)
            return type;
    return NULL;
}

const TsFileType *ts_file_type_find(const char *extension)
{
    const TsFileType *type = row_of(extension);
    return type && type->same_as ? row_of(type->same_as) : type;
}

bool ts_file_type_is(const TsFileType *type, const char *extension)
{
    return type && g_str_equal(type->extension, extension);
}

const char *ts_path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, G_DIR_SEPARATOR) ? dot + 1 : path + strlen(path);
}

bool ts_path_is_xcf(const char *path)
{
    return g_ascii_strcasecmp(ts_path_extension(path), "xcf") == 0;
}
