#include <math.h>
#include <string.h>

#include "filters/shared.h"

static const TsParam sigma = {
    .key = "sigma",
    .label = N_("S_igma"),
    .help = N_("Smooths first, so that coarser detail shows; 0 does not"),
    .type = TS_PARAM_REAL,
    .max = 200,
    .slider_max = 20,
    .in_pixels = true,
    .in_layer_name = true,
};

/* The usual offset lies exactly between two integer codes, where float rounding would speckle a
 * flat area with both. This lifts it clear, by far less than the promised accuracy. */
static double tie_break(TsSample sample, double gain)
{
    const double quarter_code = 0.25 / (sample == TS_U8 ? UINT8_MAX : UINT16_MAX);
    return sample == TS_F32 ? 0 : fmin(1e-6 * fmax(gain, 1), quarter_code);
}

static void plan_laplacian(const TsSettings *settings, TsPlan *plan)
{
    double blur = ts_get_real(settings, "sigma"), gain = ts_get_real(settings, "gain");
    double offset = ts_get_real(settings, "offset") + tie_break(plan->source.format.sample, gain);
    float side = (float)(gain / 8);
    const float weights[] = {0, side, 0, side, -4 * side, side, 0, side, 0};
    memcpy(plan->dense_weights, weights, sizeof weights);

    plan->load.luma = ts_get_int(settings, "channels") == TS_CHANNELS_LUMA;
    if (blur > 0)
        ts_plan_add_gaussian(plan, blur, blur);
    ts_plan_add(plan, (TsStage){TS_STAGE_DENSE, 1, 1, .dense = {plan->dense_weights}});
    ts_plan_finish(plan, (TsFinish){TS_FINISH_COLOUR, .offset = (float)offset});
}

const TsFilter ts_laplacian = {
    .name = "laplacian",
    .label = N_("Laplacian"),
    .purpose = N_("Shows curvature: lines, spots and both sides of every edge."),
    .family = TS_FAMILY_GRADIENT,
    .params = {&sigma, &ts_channels_param, &ts_gain_param, &ts_offset_param, &ts_border_param,
               &ts_perceptual_light_param, &ts_backend_param},
    .plan = plan_laplacian,
};
