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

static void plan_binomial(const TsSettings *settings, TsPlan *plan)
{
    TsTaps taps = {.radius = ts_get_int(settings, "radius"), .symmetric = true};
    int order = 2 * taps.radius;
    for (int index = 0, coefficient = 1; index <= order; index++) {
        taps.weights[index] = (float)coefficient / (float)(1 << order);
        coefficient = coefficient * (order - index) / (index + 1);
    }
    ts_plan_add(plan, ts_separable_stage(taps, taps))->kind = TS_STAGE_BINOMIAL;
    ts_plan_finish(plan, (TsFinish){.kind = TS_FINISH_SMOOTH});
}

const TsFilter ts_binomial = {
    .name = "binomial",
    .label = N_("Binomial"),
    .purpose = N_("The lightest, fastest smoothing: takes the edge off noise and jaggies."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&radius, &ts_border_param, &ts_stored_light_param, &ts_backend_param},
    .plan = plan_binomial,
};
