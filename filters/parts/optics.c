#include "filters/parts/optics.h"

#include "core/arithmetic.h"
#include "filters/shared.h"

const TsParam ts_lens_radius_param = {
    .key = "radius",
    .label = N_("Radi_us"),
    .help = N_("How far a point of light spreads"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 10},
    .max = 300,
    .slider_max = 100,
    .in_pixels = true,
    .in_layer_name = true,
};

const TsParam ts_blades_param = {
    .key = "blades",
    .label = N_("Blad_es"),
    .help = N_("The aperture's sides; under 3 it is round"),
    .type = TS_PARAM_INT,
    .max = TS_MAX_BLADES,
    .slider_max = TS_MAX_BLADES,
};

static bool has_sides(const TsSettings *settings)
{
    return ts_chosen_aperture(settings).sides > 0;
}

const TsParam ts_blade_angle_param = {
    .key = "angle",
    .label = N_("_Angle"),
    .help = N_("The direction that one side of the aperture faces, in degrees clockwise"),
    TS_ANY_ANGLE,
    .has_effect = has_sides,
};

const TsParam ts_highlights_param = {
    .key = "highlights",
    .label = N_("_Highlights"),
    .help = N_("Lets bright points bloom, as they would have before the camera clipped them"),
    .type = TS_PARAM_REAL,
    .max = 1,
    .slider_max = 1,
};

TsAperture ts_chosen_aperture(const TsSettings *settings)
{
    return ts_aperture(ts_get_int(settings, "blades"), ts_get_real(settings, "angle"));
}

TsPlane ts_blur_with_highlights(const TsSettings *settings, TsPlane colour, TsBlur *blur,
                                const void *context)
{
    TsBloom bloom = {(float)(100 * ts_get_real(settings, "highlights"))};
    if (bloom.strength == 0)
        return ts_unweighted(blur(ts_weighted(colour), context));

    int channels = ts_plane_channels(colour);
    TsStage weigh = {TS_STAGE_BLOOM, .bloom = bloom,
                     .output_format = {TS_F32, ts_colour_channels(channels) + 1}};
    TsPlane mean = ts_unweighted(blur(ts_stage(colour, weigh), context));
    if (!ts_has_alpha(channels))
        return ts_offset(mean, 0);
    /* The weight has taken alpha's place, so alpha goes by itself, beside one idle channel. */
    TsPlane alpha = ts_with_alpha(ts_luma(ts_stored(colour)), colour);
    return ts_with_alpha(mean, ts_unweighted(blur(alpha, context)));
}
