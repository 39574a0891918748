#include "filters/parts/noise.h"

#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/gaussian.h"

/* A frequency is kept if it stands this many standard deviations from 0. */
static const float threshold = 2.55f;

TsPlane ts_with_margin(TsPlane plane, TsKnown known)
{
    TsFormat format = {TS_F32, ts_colour_channels(ts_plane_channels(plane)) + 1};
    TsSize inner = plane.node->size;
    return ts_stage_with(plane, (TsStage){TS_STAGE_KNOWN, .known = known, .output_format = format},
                         (TsSize){inner.width + 2 * known.margin, inner.height + 2 * known.margin},
                         NULL);
}

TsPlane ts_known(TsPlane layer)
{
    bool may_hide =
        ts_has_alpha(ts_plane_channels(layer)) || layer.node->stage.output_format.sample == TS_F32;
    return may_hide ? ts_with_margin(layer, (TsKnown){0}) : layer;
}

TsPlane ts_filled(TsPlane known)
{
    const double sigma = 6;
    return ts_over(known, ts_unweighted(ts_gaussian(known, sigma, sigma)), 1);
}

static TsSampleAxis sample_axis(int size, int most_sites)
{
    return (TsSampleAxis){size, ts_min(ts_max(size / TS_NOISE_SITE, 1), most_sites)};
}

TsPlane ts_noise_of(TsPlane known, TsNoiseFit fit)
{
    int most_sites = fit.given > 0 ? 1 : TS_MOST_NOISE_SITES;
    TsNoiseSample sample = {sample_axis(known.node->size.width, most_sites),
                            sample_axis(known.node->size.height, most_sites)};
    TsSize size = {sample.x.sites * TS_NOISE_SITE, sample.y.sites * TS_NOISE_SITE};
    TsPlane mosaic =
        ts_stage_with(known, (TsStage){TS_STAGE_NOISE_SAMPLE, .noise_sample = sample}, size, NULL);
    TsStage stage = {TS_STAGE_NOISE_FIT, .noise_fit = fit, .output_format = {TS_F32, 1}};
    return ts_stage_with(mosaic, stage, (TsSize){sizeof(TsNoise) / sizeof(float), 1}, NULL);
}

TsPlane ts_thresholded(TsPlane colour, TsPlane noise, TsAssumedNoise assumed)
{
    for (int channel = 0; channel < 3; channel++)
        assumed.strength[channel] *= threshold * threshold;
    TsStage stage = {TS_STAGE_THRESHOLD, TS_SHRINK_REACH, TS_SHRINK_REACH, .shrink = {assumed},
                     .other_count = 1};
    return ts_stage_with(colour, stage, colour.node->size, &noise);
}

TsPlane ts_wiener(TsPlane colour, TsPlane guide, TsPlane noise, TsAssumedNoise assumed)
{
    TsStage stage = {TS_STAGE_WIENER, TS_SHRINK_REACH, TS_SHRINK_REACH, .shrink = {assumed},
                     .other_count = 2};
    return ts_stage_with(colour, stage, colour.node->size, (TsPlane[]){noise, guide});
}

TsPlane ts_grouped(TsPlane colour, TsPlane guide, TsPlane noise, TsAssumedNoise assumed)
{
    TsGroups groups = {assumed, .mean = 0.3f, .brightness = 0.31f, .colour = 3, .floor = 1.7f};
    TsStage stage = {TS_STAGE_GROUPS, TS_GROUP_REACH, TS_GROUP_REACH, .groups = groups,
                     .other_count = 2};
    return ts_stage_with(colour, stage, colour.node->size, (TsPlane[]){noise, guide});
}

/* How much a block's `frequency` along one axis sees of each of a TsPower's. They sum to 1. */
static void leakage(int frequency, double *shares)
{
    for (int i = 0; i < TS_POWER_SIDE; i++) {
        double real = 0, imaginary = 0, angle = M_PI * (i + 0.5) / TS_POWER_SIDE;
        for (int x = 0; x < TS_BLOCK; x++) {
            double basis = cos(M_PI * frequency * (x + 0.5) / TS_BLOCK);
            real += basis * cos(angle * x);
            imaginary += basis * sin(angle * x);
        }
        shares[i] =
            (real * real + imaginary * imaginary) * (frequency ? 2 : 1) / TS_BLOCK / TS_POWER_SIDE;
    }
}

void ts_block_response(const TsPower *power, float response[TS_FREQUENCIES])
{
    double shares[TS_BLOCK][TS_POWER_SIDE], sums[TS_BLOCK][TS_BLOCK] = {0};
    for (int frequency = 0; frequency < TS_BLOCK; frequency++)
        leakage(frequency, shares[frequency]);
    for (int y = 0; y < TS_POWER_SIDE; y++) {
        for (int u = 0; u < TS_BLOCK; u++) {
            double across = 0;
            for (int x = 0; x < TS_POWER_SIDE; x++)
                across += shares[u][x] * power->at[y][x];
            for (int v = 0; v < TS_BLOCK; v++)
                sums[v][u] += shares[v][y] * across;
        }
    }
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        response[frequency] = (float)sums[frequency / TS_BLOCK][frequency % TS_BLOCK];
}
