#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/gaussian.h"
#include "filters/parts/stencils.h"
#include "filters/shared.h"

enum { GAUSSIAN, MEDIAN };

static const TsParam method = {
    .key = "method",
    .label = N_("_Method"),
    .help = N_("What smooths the Low layer: a median keeps edges out of High"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [GAUSSIAN] = {"gaussian", N_("Gaussian")},
            [MEDIAN] = {"median", N_("Median")},
            {0},
        },
    .in_layer_name = true,
};

static const TsParam size = {
    .key = "size",
    .label = N_("Si_ze"),
    .help = N_("The Gaussian's sigma or the median's radius; smaller details go to High"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 8},
    .min = 1,
    .max = 500,
    .slider_min = 1,
    .slider_max = 100,
    .in_pixels = true,
    .in_layer_name = true,
};

static bool is_gaussian(const TsSettings *settings)
{
    return ts_get_int(settings, "method") == GAUSSIAN;
}

static const TsParam light = {TS_LIGHT_FIELDS(TS_LIGHT_PERCEPTUAL), .has_effect = is_gaussian};

static TsPlane low(const TsSettings *settings, TsPlane colour)
{
    double extent = ts_get_real(settings, "size");
    /* A median is blind to curves, so it is spared their rounding. */
    TsPlane smooth = ts_get_int(settings, "method") == MEDIAN
                         ? ts_percentile(ts_stored(colour), 50, (int)round(extent), false)
                         : ts_blurred(colour, extent, extent);
    return ts_with_alpha(smooth, colour);
}

/* Linear Light computes low + 2 high - 1, so this High is always in range, unlike Grain Merge's.
 * Every second difference of codes ends halfway between two, and a quarter code settles which. */
static TsPlane high(TsPlane source, TsPlane smooth)
{
    TsSample sample = ts_source_layer(source).format.sample;
    double lift = sample == TS_U8 ? 0.25 / UINT8_MAX : sample == TS_U16 ? 0.25 / UINT16_MAX : 0;
    return ts_with_silhouette(ts_scale(ts_subtract(source, smooth), 0.5, 0.5 + lift), source);
}

const TsFilter ts_split_filter = {
    .name = "split",
    .label = N_("Split"),
    .purpose = N_("Frequency separation: tone and texture on layers of their own, for retouching."),
    .family = TS_FAMILY_DETAIL,
    .params = {&method, &size, &ts_border_param, &light, &ts_backend_param},
    .build = low,
    .outputs = {{"Low"}, {"High", TS_BLEND_LINEAR_LIGHT, high}},
};
