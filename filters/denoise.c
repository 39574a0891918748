/* Blotches are larger than a block, so each level of a pyramid is cleaned of what the next coarser
 * one found, and then filtered itself. See docs/methods/denoise.md. */
#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/coarse.h"
#include "filters/parts/noise.h"
#include "filters/shared.h"

enum { BEST, FAST };

static const TsParam quality = {
    .key = "quality",
    .label = N_("_Quality"),
    .help = N_("The best compares each part of the picture with its like, and takes longer"),
    .type = TS_PARAM_CHOICE,
    .choices =
        (const TsChoice[]){[BEST] = {"best", N_("Best")}, [FAST] = {"fast", N_("Fast")}, {0}},
    .in_layer_name = true,
};

static const TsParam luma = {
    .key = "luma",
    .label = N_("Brigh_tness noise"),
    .help = N_("Multiplies the noise that is assumed in brightness; 0 leaves brightness alone"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 1},
    .max = 4,
    .slider_max = 4,
};

static const TsParam chroma = {
    .key = "chroma",
    .label = N_("Colo_ur noise"),
    .help = N_("Multiplies the noise that is assumed in colour; 0 leaves colour alone"),
    .type = TS_PARAM_REAL,
    .initial = {.number = 1},
    .max = 4,
    .slider_max = 4,
    .needs_colour = true,
};

enum { COARSEST = TS_NOISE_LEVELS - 1 };

/* A coarse level takes less than all of its noise: what it takes wrongly is gone for good. */
static const double coarse_strength = 0.8;

/* The share of a wave's power that survives one halving or doubling, whose taps are
 * 1 8 23 32 23 8 1. */
static double spline_power(double angle)
{
    return pow((16 + 23 * cos(angle) + 8 * cos(2 * angle) + cos(3 * angle)) / 48, 2);
}

/* Of white noise after so many halvings, along one axis. */
static double reduced_power(int level, double angle)
{
    double sum = 0;
    for (int alias = 0; alias < 1 << level; alias++) {
        double power = 1;
        for (int step = 1; step <= level; step++)
            power *= spline_power((angle + 2 * M_PI * alias) / (1 << step)) / 2;
        sum += power;
    }
    return sum;
}

static TsAssumedNoise noise_left_at(const TsSettings *settings, int level)
{
    double reduced[TS_POWER_SIDE], taken[TS_POWER_SIDE];
    for (int i = 0; i < TS_POWER_SIDE; i++) {
        double angle = M_PI * (i + 0.5) / TS_POWER_SIDE;
        reduced[i] = reduced_power(level, angle);
        taken[i] = level < COARSEST ? spline_power(angle) : 0;
    }
    TsPower power;
    for (int y = 0; y < TS_POWER_SIDE; y++)
        for (int x = 0; x < TS_POWER_SIDE; x++)
            power.at[y][x] = (float)(reduced[x] * reduced[y] * pow(1 - taken[x] * taken[y], 2));

    TsAssumedNoise assumed = {level};
    for (int channel = 0; channel < 3; channel++)
        assumed.strength[channel] =
            (float)(pow(ts_get_real(settings, channel ? "chroma" : "luma"), 2) *
                    (level ? coarse_strength : 1));
    ts_block_response(&power, assumed.response);
    return assumed;
}

static TsPlane denoised(const TsSettings *settings, TsPlane colour, TsPlane noise, int level)
{
    TsAssumedNoise assumed = noise_left_at(settings, level);
    TsPlane guide = ts_thresholded(colour, noise, assumed);
    if (level > 0 || ts_get_int(settings, "quality") == FAST)
        return ts_wiener(colour, guide, noise, assumed);
    return ts_grouped(colour, guide, noise, assumed);
}

static TsPlane build(const TsSettings *settings, TsPlane layer)
{
    TsPlane known[TS_NOISE_LEVELS] = {ts_known(layer)};
    TsPlane noise = ts_noise_of(known[0], (TsNoiseFit){(float)ts_get_real(settings, "noise")});
    TsCoarse ways[COARSEST];
    for (int level = 0; level < COARSEST; level++) {
        ways[level] = ts_coarse(known[level], 2);
        known[level + 1] = ts_reduced(known[level], ways[level]);
    }

    TsPlane noisy = ts_filled(known[COARSEST]);
    TsPlane clean = denoised(settings, noisy, noise, COARSEST);
    for (int level = COARSEST - 1; level >= 0; level--) {
        TsPlane change = ts_expanded(ts_grid(ts_subtract(clean, noisy)), ways[level]);
        noisy = ts_over(known[level], ts_expanded(noisy, ways[level]), 1);
        clean = denoised(settings, ts_add_scaled(change, noisy, 1), noise, level);
    }
    return clean;
}

const TsFilter ts_denoise_filter = {
    .name = "denoise",
    .label = N_("Denoise"),
    .purpose = N_("Measures a photograph's noise and removes it, and keeps the detail."),
    .family = TS_FAMILY_SMOOTHING,
    .params = {&quality, &ts_noise_param, &luma, &chroma, &ts_mirror_border_param,
               &ts_perceptual_light_param, &ts_backend_param, &ts_outside_param},
    .build = build,
};
