#include "filters/shared.h"

#include <math.h>

#include "filters/parts/stencils.h"

static const TsChoice borders[] = {
    [TS_BORDER_CLAMP] = {"clamp", N_("Repeat the edge")},
    [TS_BORDER_MIRROR] = {"mirror", N_("Mirror")},
    [TS_BORDER_WRAP] = {"wrap", N_("Wrap around")},
    [TS_BORDER_ZERO] = {"zero", N_("Transparent or black")},
    {0},
};

#define BORDER_PARAM(border)                                                                       \
    {                                                                                              \
        .key = "border",                                                                           \
        .label = N_("_Border"),                                                                    \
        .help = N_("How the layer continues past its edges"),                                      \
        .type = TS_PARAM_CHOICE,                                                                   \
        .initial = {.number = (border)},                                                           \
        .choices = borders,                                                                        \
    }

const TsParam ts_border_param = BORDER_PARAM(TS_BORDER_CLAMP);
const TsParam ts_mirror_border_param = BORDER_PARAM(TS_BORDER_MIRROR);

const TsParam ts_backend_param = {
    .key = "backend",
    .label = N_("Bac_k end"),
    .help = N_("What computes the result; the CPU takes over if the GPU cannot"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_BACKEND_AUTO] = {"auto", N_("Whichever is faster")},
            [TS_BACKEND_CPU] = {"cpu", N_("CPU")},
            [TS_BACKEND_CUDA] = {"cuda", N_("GPU (CUDA)")},
            {0},
        },
};

const TsParam ts_outside_param = {
    .key = "outside",
    .label = N_("Outs_ide"),
    .help =
        N_("Whether what is not selected takes part; ignore it, and a subject leaves no halo in "
           "its background"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_OUTSIDE_USE] = {"use", N_("Use unselected pixels")},
            [TS_OUTSIDE_IGNORE] = {"ignore", N_("Ignore unselected pixels")},
            {0},
        },
    .needs_layers = true,
};

const TsChoice ts_lights[] = {
    [TS_LIGHT_LINEAR] = {"linear", N_("Linear light")},
    [TS_LIGHT_PERCEPTUAL] = {"perceptual", N_("Perceptual (sRGB curve)")},
    [TS_LIGHT_STORED] = {"stored", N_("As stored")},
    {0},
};

const TsParam ts_linear_light_param = {TS_LIGHT_FIELDS(TS_LIGHT_LINEAR)};
const TsParam ts_perceptual_light_param = {TS_LIGHT_FIELDS(TS_LIGHT_PERCEPTUAL)};
const TsParam ts_stored_light_param = {TS_LIGHT_FIELDS(TS_LIGHT_STORED)};

const TsParam ts_operator_param = {
    .key = "operator",
    .label = N_("M_ethod"),
    .help = N_("The weights that measure the slope"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_SOBEL] = {"sobel", N_("Sobel")},
            [TS_SCHARR] = {"scharr", N_("Scharr")},
            [TS_PREWITT] = {"prewitt", N_("Prewitt")},
            [TS_SMOOTH5] = {"smooth5", N_("Smooth 5×5")},
            {0},
        },
    .in_layer_name = true,
};

const TsParam ts_channels_param = {
    .key = "channels",
    .label = N_("Cha_nnels"),
    .help = N_("Whether each colour is filtered, or the brightness alone"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){
            [TS_CHANNELS_EACH] = {"each", N_("Each colour")},
            [TS_CHANNELS_LUMA] = {"luma", N_("Brightness only")},
            {0},
        },
    .needs_colour = true,
};

const TsParam ts_gain_param = {TS_GAIN_FIELDS};
const TsParam ts_offset_param = {TS_OFFSET_FIELDS};

const TsParam ts_noise_param = {
    .key = "noise",
    .label = N_("_Noise"),
    .help = N_("The standard deviation of white noise in each channel; 0 measures the noise"),
    .type = TS_PARAM_REAL,
    .max = 1,
    .slider_max = 0.2,
};

TsPlane ts_chosen_channels(const TsSettings *settings, TsPlane plane)
{
    return ts_get_int(settings, "channels") == TS_CHANNELS_LUMA ? ts_luma(plane) : plane;
}

double ts_tie_break(TsPlane plane, double gain)
{
    TsSample sample = ts_source_layer(plane).format.sample;
    const double quarter_code = 0.25 / (sample == TS_U8 ? UINT8_MAX : UINT16_MAX);
    return sample == TS_F32 ? 0 : fmin(1e-6 * fmax(fabs(gain), 1), quarter_code);
}
