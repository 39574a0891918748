#include "filters/parts/gaussian.h"
#include "filters/parts/stencils.h"
#include "filters/shared.h"

static const TsParam strength = {
    .key = "strength",
    .label = N_("S_trength"),
    .help = N_("How steep the surface is"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 4},
    .max = 1000,
    .slider_max = 50,
    .in_layer_name = true,
};

static const TsParam flip_y = {
    .key = "flip-y",
    .label = N_("Flip _Y (DirectX)"),
    .help = N_("Green faces down, as DirectX expects, and not up, as OpenGL does"),
    .type = TS_PARAM_BOOL,
};

static const TsParam sigma = {
    .key = "sigma",
    .label = N_("Detail si_ze"),
    .help = N_("Smooths the height first, so that broad shapes show; 0 does not"),
    .type = TS_PARAM_REAL,
    .max = 200,
    .slider_max = 20,
    .in_pixels = true,
};

static const TsParam invert = {
    .key = "invert",
    .label = N_("I_nvert height"),
    .help = N_("Dark is high, so that bumps become dents"),
    .type = TS_PARAM_BOOL,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    double steepness =
        ts_get_real(settings, "strength") * (ts_get_int(settings, "invert") ? -1 : 1);
    double blur = ts_get_real(settings, "sigma");
    TsPlane height = ts_luma(ts_weighted(colour));
    if (blur > 0)
        height = ts_gaussian_for_slopes(height, blur);
    return ts_slope(height, ts_get_int(settings, "operator"), TS_GRADIENT_NORMAL, steepness,
                    ts_get_int(settings, "flip-y") ? -steepness : steepness);
}

const TsFilter ts_normal_map_filter = {
    .name = "normal-map",
    .label = N_("Normal Map"),
    .purpose = N_("Reads brightness as height, and makes a normal map for 3D lighting."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&ts_operator_param, &strength, &flip_y, &ts_border_param, &ts_stored_light_param,
               &ts_backend_param, &sigma, &invert},
    .late_params = 2,
    .build = build,
};
