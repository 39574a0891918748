#include "plugin/files/colours.h"

#include "plugin/files/pixels.h"
#include "recipes/refusal.h"

/* Only a PNG's own chunks can say what such numbers mean. A profile beside them stands in. */
bool ts_colours_check(const TsFilePicture *picture, const TsOutputFile *output, GError **error)
{
    const TsContents *contents = &picture->contents;
    bool is_kept = ts_file_type_is(contents->type, "png") && output->type == contents->type &&
                   !picture->is_recoloured;
    if (!contents->colour_coding || picture->is_data || is_kept)
        return true;
    if (!contents->has_fallback_profile)
        return ts_refuse(error, "GIMP cannot convert or write its colours, which are %s",
                         contents->colour_coding);
    ts_lose(contents->losses, "the mark of its colours as %s", contents->colour_coding);
    return true;
}

static GimpColorProfile *new_plain_profile(GimpImage *image)
{
    return gimp_image_get_base_type(image) == GIMP_GRAY ? gimp_color_profile_new_d65_gray_srgb_trc()
                                                        : gimp_color_profile_new_rgb_srgb();
}

/* Leaves the numbers as they are. GIMP 3.0 fails if it is asked to set no profile. */
static bool drop_profile(GimpImage *image)
{
    g_autoptr(GimpColorProfile) own = gimp_image_get_color_profile(image);
    g_autoptr(GimpColorProfile) plain = new_plain_profile(image);
    return !own || (gimp_image_set_color_profile(image, plain) &&
                    gimp_image_detach_parasite(image, "icc-profile"));
}

/* Gives the numbers the meaning under which the exporter will leave them alone. */
static bool mark_as_data(TsFilePicture *picture, const TsOutputFile *output, TsDepth depth)
{
    picture->is_recoloured = true;
    bool linear = ts_output_has_quirk(output, TS_QUIRK_LINEAR);
    if (!drop_profile(picture->image))
        return false;
    if (depth.is_linear == linear)
        return true;
    int curves = GIMP_PRECISION_U8_NON_LINEAR - GIMP_PRECISION_U8_LINEAR;
    GimpPrecision precision = linear ? GIMP_PRECISION_FLOAT_LINEAR
                                     : (int)gimp_image_get_precision(picture->image) + curves;
    GimpImage *before = gimp_image_duplicate(picture->image);
    g_autofree GimpLayer **layers = before ? gimp_image_get_layers(before) : NULL;
    bool converted = layers && ts_file_picture_set_precision(picture, precision);
    if (converted)
        ts_pixels_copy_numbers(*layers, picture->layer);
    if (before)
        gimp_image_delete(before);
    return converted;
}

static bool holds_profile(const TsOutputFile *output)
{
    return ts_output_holds(output, TS_HOLDS_PROFILE) &&
           !(ts_output_has_quirk(output, TS_QUIRK_LOSSY_IS_SRGB) && !output->is_lossless) &&
           !(ts_output_has_quirk(output, TS_QUIRK_SRGB_IN_3_0) && ts_gimp_minor() < 2);
}

static bool convert_to(TsFilePicture *picture, GimpColorProfile *profile)
{
    picture->is_recoloured = true;
    return gimp_image_convert_color_profile(
        picture->image, profile, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, TRUE);
}

static bool fit_profile(TsFilePicture *picture, const TsOutputFile *output, TsDepth depth)
{
    g_autoptr(GimpColorProfile) own = gimp_image_get_color_profile(picture->image);
    const Babl *space = own ? gimp_color_profile_get_space(
                                  own, GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, NULL)
                            : NULL;
    if (!own || space == babl_space("sRGB"))
        return true;
    /* An OpenEXR's profile is its primaries, which a profile of tables lacks. */
    if (holds_profile(output) && (space || !ts_output_has_quirk(output, TS_QUIRK_LINEAR))) {
        /* Few bits need a curve. */
        g_autoptr(GimpColorProfile) curved =
            !ts_output_holds_depth(output, depth) && gimp_color_profile_is_linear(own)
                ? gimp_color_profile_new_srgb_trc_from_color_profile(own)
                : NULL;
        return !curved || convert_to(picture, curved);
    }
    g_autoptr(GimpColorProfile) plain = new_plain_profile(picture->image);
    ts_lose(picture->contents.losses, "the colour profile (the colours were converted to sRGB)");
    return convert_to(picture, plain) && drop_profile(picture->image);
}

bool ts_colours_fit(TsFilePicture *picture, const TsOutputFile *output)
{
    return (picture->is_data ? mark_as_data : fit_profile)(picture, output,
                                                           ts_file_picture_depth(picture));
}
