#include "filters/parts/gaussian.h"
#include "filters/shared.h"

static const TsParam sigma_x = {
    .key = "sigma-x",
    .label = N_("Size _X"),
    .help = N_("How far it blurs sideways, as a standard deviation; 0 leaves this axis alone"),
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
    .label = N_("Size _Y"),
    .help = N_("How far it blurs up and down, as a standard deviation; 0 leaves this axis alone"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 2},
    .max = 1500,
    .slider_max = 100,
    .axis = TS_AXIS_Y,
    .in_pixels = true,
    .in_layer_name = true,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    return ts_blurred(colour, ts_get_real(settings, "sigma-x"), ts_get_real(settings, "sigma-y"));
}

const TsFilter ts_gaussian_filter = {
    .name = "gaussian",
    .label = N_("Gaussian"),
    .purpose = N_("A soft, even blur of any size, without ringing."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&sigma_x, &sigma_y, &ts_border_param, &ts_linear_light_param, &ts_backend_param,
               &ts_outside_param},
    .build = build,
};
