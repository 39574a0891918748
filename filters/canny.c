#include <math.h>

#include "filters/shared.h"

static const TsParam sigma = {
    .key = "sigma",
    .label = N_("S_igma"),
    .help = N_("Smooths first, so that finer detail and noise leave no edges"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 1.4},
    .max = 50,
    .slider_max = 10,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam low = {
    .key = "low",
    .label = N_("Low _threshold"),
    .help = N_("An edge continues while its slope is at least this"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.04},
    .max = 2,
    .slider_max = 0.5,
};

static const TsParam high = {
    .key = "high",
    .label = N_("_High threshold"),
    .help = N_("An edge must reach this slope somewhere"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.1},
    .max = 2,
    .slider_max = 0.5,
};

static TsPass *end_with_grid(TsPlan *plan, TsStage stage)
{
    ts_plan_add(plan, stage)->output_format = (TsFormat){.sample = TS_U8, .channels = 1};
    return ts_plan_end_pass(plan, plan->source.width, plan->source.height);
}

static void plan_canny(const TsSettings *settings, TsPlan *plan)
{
    double blur = ts_get_real(settings, "sigma");
    TsCanny thin = {.step = TS_CANNY_THIN, .high = (float)ts_get_real(settings, "high")};
    thin.low = fminf((float)ts_get_real(settings, "low"), thin.high);

    plan->load.luma = true;
    ts_plan_add_gaussian_for_slopes(plan, blur);
    end_with_grid(plan, (TsStage){TS_STAGE_CANNY, 2, 2, .canny = thin});
    end_with_grid(plan, (TsStage){TS_STAGE_CANNY, .canny = {TS_CANNY_LINK}})->whole_grid = true;
    ts_plan_add(plan, (TsStage){TS_STAGE_CANNY, .canny = {TS_CANNY_PAINT}});
    ts_plan_finish(plan, (TsFinish){.kind = TS_FINISH_COLOUR});
}

const TsFilter ts_canny = {
    .name = "canny",
    .label = N_("Canny"),
    .purpose = N_("Traces edges as thin, connected white lines on black."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&sigma, &low, &high, &ts_border_param, &ts_perceptual_light_param,
               &ts_backend_param},
    .plan = plan_canny,
};
