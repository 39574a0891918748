#include "batch/file_types.h"

#include <glib.h>
#include <string.h>

const TsFileType ts_file_types[] = {
    {"avif", "file-heif-av1-export"},
    {"bmp"},
    {"exr"},
    {"gif"},
    {"heic", "file-heif-export"},
    {"jpeg", "file-jpeg-export"},
    {"jpg", "file-jpeg-export"},
    {"jxl", "file-jpegxl-export"},
    {"pam"},
    {"pfm"},
    {"pgm"},
    {"png", "file-png-export"},
    {"pnm"},
    {"ppm"},
    {"psd", .is_document = true},
    {"tga"},
    {"tif", "file-tiff-export"},
    {"tiff", "file-tiff-export"},
    {"webp", "file-webp-export"},
    {"xcf", .is_document = true},
    {0},
};

const TsFileType *ts_file_type_find(const char *extension)
{
    for (const TsFileType *type = ts_file_types; type->extension; type++)
        if (g_ascii_strcasecmp(type->extension, extension) == 0)
            return type;
    return NULL;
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
