#include "core/arithmetic.h"
#include "filters/parts/gaussian.h"
#include "filters/shared.h"

static const TsParam sigma = {
    .key = "sigma",
    .label = N_("Detail si_ze"),
    .help = N_("The size of the detail that is strengthened: the sigma of a Gaussian"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 2},
    .max = 200,
    .slider_max = 20,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam amount = {
    .key = "amount",
    .label = N_("A_mount"),
    .help = N_("How much of the detail is added again"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 0.5},
    .max = 10,
    .slider_max = 3,
};

static bool adds_detail(const TsSettings *settings)
{
    return ts_get_real(settings, "amount") > 0;
}

static const TsParam threshold = {
    .key = "threshold",
    .label = N_("_Threshold"),
    .help = N_("Fainter detail, such as noise, is left alone"),
    .type = TS_PARAM_REAL,
    .max = 1,
    .slider_max = 0.25,
    .has_effect = adds_detail,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    double blur = ts_get_real(settings, "sigma");
    TsPlane tone = ts_get_int(settings, "channels") == TS_CHANNELS_LUMA ? ts_grey(colour) : colour;
    TsPlane detail = ts_subtract(tone, ts_blurred(tone, blur, blur));
    detail = ts_gate(detail, ts_get_real(settings, "threshold"));
    return ts_add_scaled(colour, detail, ts_get_real(settings, "amount"));
}

const TsFilter ts_sharpen_filter = {
    .name = "sharpen",
    .label = N_("Sharpen"),
    .purpose = N_("An unsharp mask: raises the contrast of fine detail."),
    .family = TS_FAMILY_DETAIL,
    .params = {&sigma, &amount, &threshold, &ts_border_param, &ts_perceptual_light_param,
               &ts_backend_param, &ts_channels_param},
    .late_params = 1,
    .build = build,
};
