#include "filters/shared.h"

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
};

static const TsParam epsilon = {
    .key = "epsilon",
    .label = N_("_Epsilon"),
    .help = N_("Detail with less variance than this is smoothed away; 0.01 is a contrast of 0.1"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.01},
    .min = 1e-6,
    .max = 1,
    .slider_min = 1e-4,
    .slider_max = 0.1,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsGuided guided = {ts_get_int(settings, "radius"), (float)ts_get_real(settings, "epsilon")};
    int reach = 2 * guided.radius;
    return ts_stage(colour, (TsStage){TS_STAGE_GUIDED, reach, reach, .guided = guided});
}

const TsFilter ts_guided_filter = {
    .name = "guided",
    .label = N_("Guided"),
    .purpose = N_("Evens out skin, sky and texture at any size, and keeps strong edges."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&radius, &epsilon, &ts_border_param, &ts_perceptual_light_param, &ts_backend_param,
               &ts_outside_param},
    .build = build,
};
