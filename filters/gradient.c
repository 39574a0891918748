#include "core/arithmetic.h"
#include "filters/parts/stencils.h"
#include "filters/shared.h"

static const TsParam component = {
    .key = "component",
    .label = N_("S_how"),
    .help = N_("What is shown of the slope"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_GRADIENT_MAGNITUDE] = {"magnitude", N_("Magnitude")},
            [TS_GRADIENT_X] = {"x", N_("Horizontal")},
            [TS_GRADIENT_Y] = {"y", N_("Vertical")},
            [TS_GRADIENT_DIRECTION] = {"direction", N_("Direction")},
            {0},
        },
    .in_layer_name = true,
};

static bool is_signed(const TsSettings *settings)
{
    TsGradientComponent shown = ts_get_int(settings, "component");
    return shown == TS_GRADIENT_X || shown == TS_GRADIENT_Y;
}

static bool shows_steepness(const TsSettings *settings)
{
    return ts_get_int(settings, "component") != TS_GRADIENT_DIRECTION;
}

static const TsParam gain_param = {TS_GAIN_FIELDS, .has_effect = shows_steepness};
static const TsParam offset_param = {TS_OFFSET_FIELDS, .has_effect = is_signed};

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsGradientComponent shown = ts_get_int(settings, "component");
    double gain = ts_get_real(settings, "gain");

    TsPlane height = ts_chosen_channels(settings, ts_weighted(colour));
    TsPlane slope = ts_slope(height, ts_get_int(settings, "operator"), shown, gain, gain);
    return is_signed(settings) ? ts_offset(slope, ts_get_real(settings, "offset")) : slope;
}

const TsFilter ts_gradient_filter = {
    .name = "gradient",
    .label = N_("Gradient"),
    .purpose = N_("Finds edges: how steeply, and which way, the picture changes."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&ts_operator_param, &component, &ts_channels_param, &gain_param, &offset_param,
               &ts_border_param, &ts_perceptual_light_param, &ts_backend_param},
    .build = build,
};
