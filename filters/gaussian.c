#include "filters/shared.h"

static const TsParam sigma_x = {
    .key = "sigma-x",
    .label = N_("Sigma _X"),
    .help = N_("The horizontal standard deviation; 0 leaves this axis alone"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 2},
    .max = 1500,
    .slider_max = 100,
    .axis = TS_AXIS_X,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam sigma_y = {
    .key = "sigma-y",
    .label = N_("Sigma _Y"),
    .help = N_("The vertical standard deviation; 0 leaves this axis alone"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 2},
    .max = 1500,
    .slider_max = 100,
    .axis = TS_AXIS_Y,
    .in_pixels = true,
    .in_layer_name = true,
};

static void plan_gaussian(const TsSettings *settings, TsPlan *plan)
{
    ts_plan_add_gaussian(plan, ts_get_real(settings, "sigma-x"), ts_get_real(settings, "sigma-y"));
    ts_plan_finish(plan, (TsFinish){.kind = TS_FINISH_SMOOTH});
}

const TsFilter ts_gaussian = {
    .name = "gaussian",
    .label = N_("Gaussian"),
    .purpose = N_("A soft, even blur of any size, without ringing."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&sigma_x, &sigma_y, &ts_border_param, &ts_linear_light_param, &ts_backend_param},
    .plan = plan_gaussian,
};
