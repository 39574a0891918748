#include "core/arithmetic.h"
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
    .label = N_("Pixela_te X"),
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
    .label = N_("Pix_elate Y"),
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

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsStage box = {TS_STAGE_BOX, ts_get_int(settings, "radius-x"),
                   ts_get_int(settings, "radius-y")};
    TsBin bin = {{ts_get_int(settings, "step-x"), colour.node->size.width},
                 {ts_get_int(settings, "step-y"), colour.node->size.height}};

    TsPlane mean = ts_stage(ts_weighted(colour), box);
    if (bin.x.step > 1 || bin.y.step > 1)
        mean = ts_stage(mean, (TsStage){TS_STAGE_BIN, bin.x.step / 2, bin.y.step / 2, .bin = bin});
    return ts_unweighted(mean);
}

const TsFilter ts_box_filter = {
    .name = "box",
    .label = N_("Box"),
    .purpose = N_("The plain mean of a rectangle; with steps, bins the image into blocks."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&radius_x, &radius_y, &step_x, &step_y, &ts_border_param, &ts_linear_light_param,
               &ts_backend_param, &ts_outside_param},
    .build = build,
};
