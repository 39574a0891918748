/* TS_STAGE_NOISE_SAMPLE and TS_STAGE_NOISE_FIT measure a layer's noise, and the stages that remove
 * it share what follows. See docs/methods/noise.md. */
#pragma once

#include <math.h>

#include "core/pixels.h"

/* Blocks are squares of opponent colours. Frequency 8 v + u of their orthonormal DCT has u half
 * waves along x and v along y. */
enum { TS_BLOCK = 8, TS_FREQUENCIES = TS_BLOCK * TS_BLOCK };

/* Brightness is (r + g + b) times the first, and the colours (r - b) and (r - 2 g + b) times the
 * others. The inverse is the transpose. Grey is its own brightness. */
#define TS_OPPONENT_0 0.57735027f
#define TS_OPPONENT_1 0.70710678f
#define TS_OPPONENT_2 0.40824829f

enum { TS_NOISE_LEVELS = 4, TS_NOISE_KNOTS = 8 };

/* The result of TS_STAGE_NOISE_FIT: one row of floats, of one channel. */
typedef struct {
    /* The variance of white noise that would be as strong at this frequency of this opponent
     * channel, in a picture of 1 / 2^level the size. */
    float spectrum[TS_NOISE_LEVELS][3][TS_FREQUENCIES];
    /* A factor on it: straight lines between knots of rising brightness, and level outside them. */
    float knots[TS_NOISE_KNOTS], gains[3][TS_NOISE_KNOTS];
    float luma, chroma; /* standard deviations, for people to read */
} TsNoise;

/* What a stage makes of the measurement. */
typedef struct {
    int level;
    float strength[3];
    float response[TS_FREQUENCIES]; /* of the steps so far, to white noise of variance 1 */
} TsAssumedNoise;

/* The sample is a mosaic of squares from all over the layer. */
enum { TS_NOISE_SITE = 32, TS_MOST_NOISE_SITES = 24 };

typedef struct {
    int size, sites; /* of the layer, and along it */
} TsSampleAxis;

typedef struct {
    TsSampleAxis x, y;
} TsNoiseSample;

/* The layer's pixel that stands at `index` of the mosaic. */
TS_INLINE int ts_sampled_pixel(TsSampleAxis axis, int index)
{
    int gaps = ts_max(axis.size - axis.sites * TS_NOISE_SITE, 0);
    return index + gaps * (index / TS_NOISE_SITE * 2 + 1) / (2 * axis.sites);
}

typedef struct {
    float given;  /* a standard deviation of white noise, or 0 to measure */
    bool blurred; /* the picture is */
} TsNoiseFit;

/* A channel whose mean variance is no more than this is left as it is. */
#define TS_LEAST_VARIANCE 1e-20f

/* Before the gain. */
TS_INLINE float ts_noise_variance(const TsNoise *noise, const TsAssumedNoise *assumed, int channel,
                                  int frequency)
{
    return assumed->strength[channel] * assumed->response[frequency] *
               noise->spectrum[assumed->level][channel][frequency] +
           TS_LEAST_VARIANCE / 2;
}

/* `brightness` is a block's mean. */
TS_INLINE float ts_noise_gain(const TsNoise *noise, int channel, float brightness)
{
    const float *knots = noise->knots, *gains = noise->gains[channel];
    float gain = gains[0];
    for (int k = 1; k < TS_NOISE_KNOTS; k++) {
        float along = (brightness - knots[k - 1]) / (knots[k] - knots[k - 1]);
        gain += (gains[k] - gains[k - 1]) * fminf(fmaxf(along, 0), 1);
    }
    return gain;
}

/* What a block's column or row counts for, where blocks overlap. */
TS_INLINE float ts_block_window(int index)
{
    int depth = ts_min(index, TS_BLOCK - 1 - index);
    return depth == 0 ? 0.6f : depth == 1 ? 0.8f : depth == 2 ? 0.92f : 1;
}
