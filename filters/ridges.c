#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/hessian.h"
#include "filters/shared.h"

enum { BRIGHT, DARK }; /* XCF files store these numbers */

static const TsParam sigma = {
    .key = "sigma",
    .label = N_("Si_ze"),
    .help = N_("The sigma that finds the finest lines: about half their width"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 2},
    .min = 0.5,
    .max = 50,
    .slider_min = 0.5,
    .slider_max = 10,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam scales = {
    .key = "scales",
    .label = N_("Scal_es"),
    .help = N_("How many widths of line are looked for; every two more double the widest"),
    .type = TS_PARAM_INT,
    .initial = {.number = 1},
    .min = 1,
    .max = 8,
    .slider_min = 1,
    .slider_max = 8,
};

static const TsParam polarity = {
    .key = "polarity",
    .label = N_("Li_nes"),
    .help = N_("Whether the lines are brighter or darker than what is around them"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [BRIGHT] = {"bright", N_("Bright")},
            [DARK] = {"dark", N_("Dark")},
            {0},
        },
};

static const TsParam gain = {
    .key = "gain",
    .label = N_("G_ain"),
    .help = N_("Multiplies the result, to bring out faint lines"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 4},
    .max = 1000,
    .slider_max = 40,
};

/* What rounding leaves of a flat area, and a gain would bring out. */
static const double faintest = 1e-6;

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    double finest = ts_get_real(settings, "sigma");
    TsPlane height = ts_floats(ts_luma(ts_weighted(colour)));
    height = ts_scale(height, ts_get_int(settings, "polarity") == DARK ? -1 : 1, 0);

    TsPlane strongest = ts_ridge(height, finest);
    for (int scale = 1; scale < ts_get_int(settings, "scales"); scale++)
        strongest = ts_maximum(ts_ridge(height, finest * exp2(scale / 2.0)), strongest);
    return ts_scale(ts_gate(strongest, faintest), ts_get_real(settings, "gain"), 0);
}

const TsFilter ts_ridges_filter = {
    .name = "ridges",
    .label = N_("Ridges"),
    .purpose = N_("Finds lines, such as fibres, vessels and cracks, and shows each as one line."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&sigma, &scales, &polarity, &gain, &ts_border_param, &ts_perceptual_light_param,
               &ts_backend_param},
    .build = build,
};
