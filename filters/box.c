#include "filters/shared.h"

static const TsParam radius_x = {
    .key = "radius-x",
    .label = N_("Radius _X"),
    .help = N_("How far the window reaches left and right; 0 leaves this axis alone"),
    .type = TS_PARAM_INT,
    .initial = {.number = 2},
    .max = 1000,
    .slider_max = 100,
    .axis = TS_AXIS_X,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam radius_y = {
    .key = "radius-y",
    .label = N_("Radius _Y"),
    .help = N_("How far the window reaches up and down; 0 leaves this axis alone"),
    .type = TS_PARAM_INT,
    .initial = {.number = 2},
    .max = 1000,
    .slider_max = 100,
    .axis = TS_AXIS_Y,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam step_x = {
    .key = "step-x",
    .label = N_("S_tep X"),
    .help = N_("Makes the window jump sideways by this much, which bins the image"),
    .type = TS_PARAM_INT,
    .initial = {.number = 1},
    .min = 1,
    .max = 1000,
    .slider_min = 1,
    .slider_max = 100,
    .axis = TS_AXIS_X,
    .in_pixels = true,
};

static const TsParam step_y = {
    .key = "step-y",
    .label = N_("St_ep Y"),
    .help = N_("Makes the window jump down by this much, which bins the image"),
    .type = TS_PARAM_INT,
    .initial = {.number = 1},
    .min = 1,
    .max = 1000,
    .slider_min = 1,
    .slider_max = 100,
    .axis = TS_AXIS_Y,
    .in_pixels = true,
};

static void plan_box(const TsSettings *settings, TsPlan *plan)
{
    TsBin bin = {{ts_get_int(settings, "step-x"), plan->source.width},
                 {ts_get_int(settings, "step-y"), plan->source.height}};

    ts_plan_add(plan, (TsStage){TS_STAGE_BOX, ts_get_int(settings, "radius-x"),
                                ts_get_int(settings, "radius-y")});
    if (bin.x.step > 1 || bin.y.step > 1)
        ts_plan_add(plan, (TsStage){TS_STAGE_BIN, bin.x.step / 2, bin.y.step / 2, .bin = bin});
    ts_plan_finish(plan, (TsFinish){.kind = TS_FINISH_SMOOTH});
}

const TsFilter ts_box = {
    .name = "box",
    .label = N_("Box"),
    .purpose = N_("The plain mean of a rectangle; with steps, bins the image into blocks."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&radius_x, &radius_y, &step_x, &step_y, &ts_border_param, &ts_linear_light_param,
               &ts_backend_param},
    .plan = plan_box,
};
