#include "plugin/files/picture.h"

#include "recipes/refusal.h"

void ts_file_picture_clear(TsFilePicture *picture)
{
    if (picture->image)
        gimp_image_delete(picture->image);
    ts_contents_clear(&picture->contents);
    g_free(picture->path);
}

void ts_file_picture_remove_other_layers(const TsFilePicture *picture)
{
    g_autofree GimpLayer **layers = gimp_image_get_layers(picture->image);
    for (GimpLayer **layer = layers; *layer; layer++)
        if (*layer != picture->layer)
            gimp_image_remove_layer(picture->image, *layer);
}

void ts_file_picture_turn(const TsFilePicture *picture, int orientation)
{
    enum { NONE = -1 };
    static const struct {
        int rotation;
        bool then_mirrored;
    } turns[] = {
        {NONE},
        {NONE, true},
        {GIMP_ROTATE_DEGREES180},
        {GIMP_ROTATE_DEGREES180, true},
        {GIMP_ROTATE_DEGREES90, true},
        {GIMP_ROTATE_DEGREES90},
        {GIMP_ROTATE_DEGREES270, true},
        {GIMP_ROTATE_DEGREES270},
    };
    if (turns[orientation - 1].rotation != NONE)
        gimp_image_rotate(picture->image, turns[orientation - 1].rotation);
    if (turns[orientation - 1].then_mirrored)
        gimp_image_flip(picture->image, GIMP_ORIENTATION_HORIZONTAL);
}

bool ts_file_picture_set_precision(const TsFilePicture *picture, GimpPrecision precision)
{
    return gimp_image_get_precision(picture->image) == precision ||
           gimp_image_convert_precision(picture->image, precision);
}

/* A precision is a component type, plus 0 if it is linear. */
TsDepth ts_file_picture_depth(const TsFilePicture *picture)
{
    static const TsDepth depths[] = {
        [GIMP_COMPONENT_TYPE_U8 / 100] = {8},
        [GIMP_COMPONENT_TYPE_U16 / 100] = {16},
        [GIMP_COMPONENT_TYPE_U32 / 100] = {32},
        [GIMP_COMPONENT_TYPE_HALF / 100] = {16, true},
        [GIMP_COMPONENT_TYPE_FLOAT / 100] = {32, true},
        [GIMP_COMPONENT_TYPE_DOUBLE / 100] = {64, true},
    };
    int precision = gimp_image_get_precision(picture->image);
    TsDepth depth = depths[precision / 100];
    depth.is_linear = precision % 100 == 0;
    if (picture->contents.bits && !depth.is_float)
        depth.bits = CLAMP(picture->contents.bits, 8, depth.bits);
    return depth;
}

int ts_gimp_minor(void)
{
    static int minor = -1;
    if (minor < 0) {
        g_autofree char *version = gimp_version();
        minor = (int)g_ascii_strtoll(version + strlen("3."), NULL, 10);
    }
    return minor;
}

bool ts_refuse_for_gimp(const char *what, GError **error)
{
    return ts_refuse(error, "%s: %s", what, gimp_pdb_get_last_error(gimp_get_pdb()));
}
