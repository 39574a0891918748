#include "core/arithmetic.h"
#include "filters/shared.h"

static const TsParam radius = {
    .key = "radius",
    .label = N_("Radi_us"),
    .help = N_("1 weighs neighbours 1 2 1; 2 weighs them 1 4 6 4 1"),
    .type = TS_PARAM_INT,
    .initial = {.number = 1},
    .min = 1,
    .max = 3,
    .slider_min = 1,
    .slider_max = 3,
    .in_pixels = true,
    .in_layer_name = true,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsTaps taps = {.radius = ts_get_int(settings, "radius"), .symmetric = true};
    int order = 2 * taps.radius;
    for (int index = 0, coefficient = 1; index <= order; index++) {
        taps.weights[index] = (float)coefficient / (float)(1 << order);
        coefficient = coefficient * (order - index) / (index + 1);
    }
    TsStage stage = {TS_STAGE_BINOMIAL, taps.radius, taps.radius, .separable = {taps, taps}};
    return ts_unweighted(ts_stage(ts_weighted(colour), stage));
}

const TsFilter ts_binomial_filter = {
    .name = "binomial",
    .label = N_("Binomial"),
    .purpose = N_("The lightest, fastest smoothing: takes the edge off noise and jaggies."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&radius, &ts_border_param, &ts_stored_light_param, &ts_backend_param,
               &ts_outside_param},
    .build = build,
};
