#include <math.h>

#include "filters/parts/gaussian.h"
#include "filters/shared.h"

static const TsParam sigma = {
    .key = "sigma",
    .label = N_("Detail si_ze"),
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

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsStage thin = {TS_STAGE_CANNY_THIN, 2, 2, .output_format = {TS_U8, 1}};
    thin.canny.high = (float)ts_get_real(settings, "high");
    thin.canny.low = fminf((float)ts_get_real(settings, "low"), thin.canny.high);
    TsStage paint = {TS_STAGE_CANNY_PAINT, .output_format = colour.node->stage.output_format,
                     .other_count = ts_has_alpha(ts_plane_channels(colour))};

    TsPlane luma = ts_luma(ts_weighted(colour));
    TsPlane peaks = ts_stage(ts_gaussian_for_slopes(luma, ts_get_real(settings, "sigma")), thin);
    TsPlane edges = ts_stage(peaks, (TsStage){TS_STAGE_CANNY_LINK});
    TsPlane painted = ts_stage_with(edges, paint, edges.node->size, &colour);
    painted.node->light = TS_TRANSFER_NONE; /* black and white are the same on every curve */
    return painted;
}

const TsFilter ts_canny_filter = {
    .name = "canny",
    .label = N_("Canny"),
    .purpose = N_("Traces edges as thin, connected white lines on black."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&sigma, &low, &high, &ts_border_param, &ts_perceptual_light_param,
               &ts_backend_param},
    .build = build,
};
