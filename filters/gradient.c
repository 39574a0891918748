#include "filters/shared.h"

static const TsParam component = {
    .key = "component",
    .label = N_("Co_mponent"),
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

static void plan_gradient(const TsSettings *settings, TsPlan *plan)
{
    TsGradientComponent shown = ts_get_int(settings, "component");
    bool is_signed = shown == TS_GRADIENT_X || shown == TS_GRADIENT_Y;
    float offset = is_signed ? (float)ts_get_real(settings, "offset") : 0;

    plan->load.luma = ts_get_int(settings, "channels") == TS_CHANNELS_LUMA;
    ts_plan_add(plan, ts_gradient_stage(ts_get_int(settings, "operator"), shown,
                                        ts_get_real(settings, "gain")));
    ts_plan_finish(plan, (TsFinish){.kind = TS_FINISH_COLOUR, .offset = offset});
}

const TsFilter ts_gradient = {
    .name = "gradient",
    .label = N_("Gradient"),
    .purpose = N_("Finds edges: how steeply, and which way, the picture changes."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&ts_operator_param, &component, &ts_channels_param, &ts_gain_param, &ts_offset_param,
               &ts_border_param, &ts_perceptual_light_param, &ts_backend_param},
    .plan = plan_gradient,
};
