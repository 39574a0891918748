#include "plugin/files/fit.h"

#include "plugin/files/colours.h"
#include "plugin/files/pixels.h"
#include "recipes/refusal.h"

static void note_depth(const TsFilePicture *picture, const TsOutputFile *output, TsDepth depth)
{
    if (ts_output_holds_depth(output, depth))
        return;
    GString *losses = picture->contents.losses;
    const char *kind = depth.is_float ? "-bit floating point" : " bits of depth";
    if (!output->type)
        ts_lose(losses, "perhaps its %d%s", depth.bits, kind);
    else if (output->type->float_bits)
        ts_lose(losses, "%d%s (it became %d-bit floating point)", depth.bits, kind,
                output->type->float_bits);
    else
        ts_lose(losses, "%d%s (it became %d bits%s)", depth.bits, kind, output->type->bits,
                depth.is_float ? ", from 0 to 1" : "");
}

static bool lay_on_white(TsFilePicture *picture)
{
    gimp_context_push();
    gimp_context_set_default_colors();
    picture->layer = gimp_image_flatten(picture->image);
    gimp_context_pop();
    return picture->layer;
}

static bool fit_alpha(TsFilePicture *picture, const TsOutputFile *output)
{
    if (ts_output_holds(output, TS_HOLDS_ALPHA) ||
        !gimp_drawable_has_alpha(GIMP_DRAWABLE(picture->layer)))
        return true;
    TsSurvey survey = ts_pixels_survey(picture->layer);
    if (survey.has_clear || survey.has_translucent)
        ts_lose(picture->contents.losses, "%s",
                output->type ? "transparency (it was laid on white)" : "perhaps its transparency");
    return !output->type || lay_on_white(picture);
}

static bool fit_channels(TsFilePicture *picture, const TsOutputFile *output)
{
    if (gimp_image_get_base_type(picture->image) == GIMP_RGB) {
        if (ts_output_holds(output, TS_HOLDS_COLOUR))
            return true;
        if (ts_pixels_survey(picture->layer).has_colour)
            ts_lose(picture->contents.losses, "colour (it became grey)");
        return gimp_image_convert_grayscale(picture->image);
    }
    if (ts_output_holds(output, TS_HOLDS_GREY) &&
        !(ts_output_has_quirk(output, TS_QUIRK_ALPHA_IS_COLOUR) &&
          gimp_drawable_has_alpha(GIMP_DRAWABLE(picture->layer))))
        return true;
    picture->is_recoloured = true;
    return gimp_image_convert_rgb(picture->image);
}

/* The exporters round by themselves. But whole numbers should not get a float's linear light, and
 * OpenEXR's would take 16 bits for halves. */
static bool fit_precision(const TsFilePicture *picture, const TsOutputFile *output, TsDepth depth)
{
    if (ts_output_has_quirk(output, TS_QUIRK_PALETTE))
        return ts_file_picture_set_precision(picture, GIMP_PRECISION_U8_NON_LINEAR);
    if (ts_output_has_quirk(output, TS_QUIRK_LINEAR))
        return depth.is_float ||
               ts_file_picture_set_precision(picture, GIMP_PRECISION_FLOAT_LINEAR);
    if (depth.is_float && output->type && !output->type->float_bits && output->type->bits > 8)
        return ts_file_picture_set_precision(picture, GIMP_PRECISION_U16_NON_LINEAR);
    return true;
}

static bool fit_palette(const TsFilePicture *picture)
{
    TsSurvey survey = ts_pixels_survey(picture->layer);
    bool is_opaque = !survey.has_clear && !survey.has_translucent;
    int room = is_opaque ? 256 : 255;
    if (survey.has_translucent)
        ts_lose(picture->contents.losses, "partial transparency");
    if (survey.colours > room)
        ts_lose(picture->contents.losses, "all but %d colours", room);
    return (!is_opaque || gimp_layer_flatten(picture->layer)) &&
           gimp_image_convert_indexed(picture->image, GIMP_CONVERT_DITHER_NONE,
                                      GIMP_CONVERT_PALETTE_GENERATE, room, FALSE, FALSE, "");
}

static void note_structure(const TsFilePicture *picture, const TsOutputFile *output)
{
    GString *losses = picture->contents.losses;
    if (picture->has_layers)
        ts_lose(losses, "the layers (they were merged)");
    if (ts_output_holds(output, TS_HOLDS_PATHS))
        return;
    g_autofree GimpPath **paths = gimp_image_get_paths(picture->image);
    g_autofree GimpChannel **channels = gimp_image_get_channels(picture->image);
    if (paths && *paths)
        ts_lose(losses, "the paths");
    if (channels && *channels)
        ts_lose(losses, "the extra channels");
}

bool ts_file_picture_fit(TsFilePicture *picture, const TsOutputFile *output, GError **error)
{
    if (!ts_colours_check(picture, output, error))
        return false;
    const TsContents *contents = &picture->contents;
    if (contents->native->len && output->type != contents->type)
        ts_lose(contents->losses, "%s", contents->native->str);
    if (ts_file_type_is(output->type, "xcf"))
        return true;
    TsDepth depth = ts_file_picture_depth(picture);
    note_structure(picture, output);
    note_depth(picture, output, depth);
    bool fits = ts_colours_fit(picture, output) && fit_alpha(picture, output) &&
                fit_channels(picture, output) && fit_precision(picture, output, depth) &&
                (!ts_output_has_quirk(output, TS_QUIRK_PALETTE) || fit_palette(picture));
    return fits || ts_refuse_for_gimp("GIMP cannot convert it", error);
}
