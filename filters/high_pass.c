#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/gaussian.h"
#include "filters/parts/stencils.h"
#include "filters/shared.h"

/* XCF files store these numbers. */
enum { GAUSSIAN, MEDIAN, DARK, LIGHT };
enum { SUBTRACT, DIVIDE };

static const TsParam background = {
    .key = "background",
    .label = N_("B_ackground"),
    .help = N_("What is taken for the background: a blur, the median, or what lies under bright "
               "things or around dark ones"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [GAUSSIAN] = {"gaussian", N_("Gaussian")},
            [MEDIAN] = {"median", N_("Median")},
            [DARK] = {"dark", N_("Dark ground")},
            [LIGHT] = {"light", N_("Light ground")},
            {0},
        },
    .in_layer_name = true,
};

static const TsParam size = {
    .key = "size",
    .label = N_("Si_ze"),
    .help = N_("The Gaussian's sigma, or else a square's radius; smaller things are kept"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 20},
    .min = 1,
    .max = 500,
    .slider_min = 1,
    .slider_max = 200,
    .in_pixels = true,
    .in_layer_name = true,
};

static const TsParam mode = {
    .key = "mode",
    .label = N_("_Mode"),
    .help = N_("Subtract a glow that was added; divide by uneven lighting, which leaves it white"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [SUBTRACT] = {"subtract", N_("Subtract")},
            [DIVIDE] = {"divide", N_("Divide")},
            {0},
        },
};

static bool subtracts(const TsSettings *settings)
{
    return ts_get_int(settings, "mode") == SUBTRACT;
}

static const TsParam offset = {TS_OFFSET_FIELDS, .has_effect = subtracts};

static const double least_divisor = 1e-6;

static TsPlane background_of(const TsSettings *settings, TsPlane colour)
{
    double extent = ts_get_real(settings, "size");
    int kind = ts_get_int(settings, "background"), radius = (int)round(extent);
    if (kind == GAUSSIAN)
        return ts_blurred(colour, extent, extent);
    if (kind == MEDIAN)
        return ts_percentile(colour, 50, radius, false);
    return kind == DARK ? ts_opened(colour, radius) : ts_closed(colour, radius);
}

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsPlane ground = background_of(settings, colour);
    if (!subtracts(settings))
        return ts_divide(colour, ground, least_divisor, 1);
    double level = ts_get_real(settings, "offset") + ts_tie_break(colour, 2);
    return ts_offset(ts_subtract(colour, ground), level);
}

const TsFilter ts_high_pass_filter = {
    .name = "high-pass",
    .label = N_("High Pass"),
    .purpose = N_("Takes away an uneven background: a glow, a vignette, or a shadow on a page."),
    .family = TS_FAMILY_DETAIL,
    .params = {&background, &size, &mode, &offset, &ts_border_param, &ts_perceptual_light_param,
               &ts_backend_param},
    .build = build,
};
