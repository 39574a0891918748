#include "core/arithmetic.h"
#include "filters/parts/gaussian.h"
#include "filters/shared.h"

static bool smooths(const TsSettings *settings)
{
    return ts_get_real(settings, "amount") > 0;
}

static const TsParam radius = {
    .key = "radius",
    .label = N_("Radi_us"),
    .help = N_("How far the window reaches"),
    .type = TS_PARAM_INT,
    .initial = {.number = 8},
    .min = 1,
    .max = 500,
    .slider_min = 1,
    .slider_max = 100,
    .in_pixels = true,
    .in_layer_name = true,
    .has_effect = smooths,
};

static const TsParam epsilon = {
    .key = "epsilon",
    .label = N_("Smooth_ness"),
    .help = N_("More smooths stronger detail too; 0.01 keeps contrasts above 0.1, its square root"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.01},
    .min = 1e-6,
    .max = 1,
    .slider_min = 1e-4,
    .slider_max = 0.1,
    .has_effect = smooths,
};

static const TsParam amount = {
    .key = "amount",
    .label = N_("A_mount"),
    .help = N_("How much of the smoothing is applied"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 1},
    .max = 1,
    .slider_max = 1,
};

static const TsParam texture = {
    .key = "texture",
    .label = N_("Keep _texture"),
    .help = N_("Detail finer than this stays, such as the pores of skin; 0 keeps none"),
    .type = TS_PARAM_REAL,
    .max = 20,
    .slider_max = 10,
    .in_pixels = true,
    .has_effect = smooths,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsGuided guided = {ts_get_int(settings, "radius"), (float)ts_get_real(settings, "epsilon")};
    int reach = 2 * guided.radius;
    double share = ts_get_real(settings, "amount"), finest = ts_get_real(settings, "texture");
    if (!smooths(settings))
        return ts_offset(colour, 0);
    TsPlane smooth = ts_stage(colour, (TsStage){TS_STAGE_GUIDED, reach, reach, .guided = guided});
    if (share == 1 && finest == 0)
        return smooth;

    TsPlane blotches = ts_subtract(colour, smooth);
    if (finest > 0) {
        TsPlane weighted = ts_weighted(ts_with_alpha(blotches, colour));
        blotches = ts_unweighted(ts_gaussian_past_edges(weighted, finest, reach));
    }
    return ts_add_scaled(colour, blotches, -share);
}

const TsFilter ts_guided_filter = {
    .name = "guided",
    .label = N_("Guided"),
    .purpose = N_("Evens out skin, sky and texture at any size, and keeps strong edges."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&radius, &epsilon, &ts_border_param, &ts_perceptual_light_param, &ts_backend_param,
               &ts_outside_param, &amount, &texture},
    .late_params = 2,
    .build = build,
};
