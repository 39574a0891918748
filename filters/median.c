#include "filters/parts/stencils.h"
#include "filters/shared.h"

enum { SQUARE, CIRCLE }; /* XCF files store these numbers */

static const TsParam radius = {
    .key = "radius",
    .label = N_("Radi_us"),
    .help = N_("How far the window reaches; details smaller than this vanish"),
    .type = TS_PARAM_INT,
    .initial = {.number = 2},
    .max = TS_MAX_MEDIAN_RADIUS,
    .slider_max = 100,
    .in_pixels = true,
    .in_layer_name = true,
};

static bool has_neighbours(const TsSettings *settings)
{
    return ts_get_int(settings, "radius") > 0;
}

static const TsParam percentile = {
    .key = "percentile",
    .label = N_("P_ercentile"),
    .help = N_("0 takes the darkest value in the window, 50 the median and 100 the brightest"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 50},
    .max = 100,
    .slider_max = 100,
    .has_effect = has_neighbours,
};

static const TsParam shape = {
    .key = "shape",
    .label = N_("S_hape"),
    .help = N_("The shape of the window: a square is faster, a circle favours no direction"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [SQUARE] = {"square", N_("Square")},
            [CIRCLE] = {"circle", N_("Circle")},
            {0},
        },
    .has_effect = has_neighbours,
};

static const TsParam threshold = {
    .key = "threshold",
    .label = N_("_Threshold"),
    .help = N_("Only what differs from the median by more than this is replaced, such as hot "
               "pixels and dust"),
    .type = TS_PARAM_REAL,
    .max = 1,
    .slider_max = 0.5,
};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    return ts_percentile_beyond(
        colour, ts_get_real(settings, "percentile"), ts_get_int(settings, "radius"),
        ts_get_int(settings, "shape") == CIRCLE, ts_get_real(settings, "threshold"));
}

const TsFilter ts_median_filter = {
    .name = "median",
    .label = N_("Median"),
    .purpose = N_("Removes specks, dust and stars, and keeps edges sharp."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&radius, &percentile, &shape, &ts_border_param, &ts_backend_param, &ts_outside_param,
               &threshold},
    .late_params = 1,
    .build = build,
    .picks_values = true,
};
