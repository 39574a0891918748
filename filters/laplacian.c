#include "core/arithmetic.h"
#include "filters/parts/gaussian.h"
#include "filters/parts/stencils.h"
#include "filters/shared.h"

static const TsParam sigma = {
    .key = "sigma",
    .label = N_("Detail si_ze"),
    .help = N_("Smooths first, so that coarser detail shows; 0 does not"),
    .type = TS_PARAM_REAL,
    .max = 200,
    .slider_max = 20,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam signed_gain = {
    .key = "gain",
    .label = N_("G_ain"),
    .help = N_("Multiplies the result; below 0 ridges are bright, as in a curvature map"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 1},
    .min = -1000,
    .max = 1000,
    .slider_min = -100,
    .slider_max = 100,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    double blur = ts_get_real(settings, "sigma"), gain = ts_get_real(settings, "gain");
    double lift = ts_tie_break(colour, gain);
    float side = (float)(gain / 8);
    const float weights[] = {0, side, 0, side, -4 * side, side, 0, side, 0};

    TsPlane height = ts_chosen_channels(settings, ts_weighted(colour));
    if (blur > 0)
        height = ts_gaussian(height, blur, blur);
    return ts_offset(ts_dense(height, weights, 3, 3), ts_get_real(settings, "offset") + lift);
}

const TsFilter ts_laplacian_filter = {
    .name = "laplacian",
    .label = N_("Laplacian"),
    .purpose = N_("Shows curvature: lines, spots and both sides of every edge."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&sigma, &ts_channels_param, &signed_gain, &ts_offset_param, &ts_border_param,
               &ts_perceptual_light_param, &ts_backend_param},
    .build = build,
};
