#include "filters/parts/bilateral.h"
#include "filters/shared.h"

static const TsParam sigma_space = {
    .key = "sigma-space",
    .label = N_("Si_ze"),
    .help = N_("How far the smoothing spreads"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 3},
    .min = 0.5,
    .max = 200,
    .slider_min = 0.5,
    .slider_max = 50,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam sigma_range = {
    .key = "sigma-range",
    .label = N_("_Edge contrast"),
    .help = N_("Differences well above this are edges, and are kept"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.1},
    .min = 0.005,
    .max = 1,
    .slider_min = 0.005,
    .slider_max = 0.5,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    return ts_bilateral(colour, ts_get_real(settings, "sigma-space"),
                        ts_get_real(settings, "sigma-range"));
}

const TsFilter ts_bilateral_filter = {
    .name = "bilateral",
    .label = N_("Bilateral"),
    .purpose = N_("Surface blur: smooths noise and blemishes, and keeps edges crisp."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&sigma_space, &sigma_range, &ts_border_param, &ts_perceptual_light_param,
               &ts_backend_param, &ts_outside_param},
    .build = build,
};
