/* Stages: the few computations that back ends implement, and from which filters are composed.
 *
 * A stage loads its input as working values, applies its operation, and finishes the result into
 * its output. Working values are interleaved floats: colour times alpha, then alpha.
 */
#pragma once

#include "core/bilateral.h"
#include "core/pixels.h"
#include "core/windows.h"

enum { TS_MAX_TAP_RADIUS = 32, TS_MAX_MEDIAN_RADIUS = 500 };

/* From stored numbers to working values. Finishing applies the inverse. Alpha is never curved. */
typedef enum { TS_TRANSFER_NONE, TS_TRANSFER_TO_LINEAR, TS_TRANSFER_TO_SRGB } TsTransfer;

/* All zero reads a float plane of an earlier stage as it is. */
typedef struct {
    TsTransfer transfer;
    bool premultiply; /* colour times alpha; exactly 0 under alpha 0, even from a NaN */
    bool luma;        /* one working channel: the luma of the premultiplied colour */
} TsLoad;

/* What becomes of a stage's values v. c is the source pixel's straight working colour. */
typedef enum {
    /* A float plane for the next stage. */
    TS_FINISH_PLANE,
    /* Colour v / v.alpha (0 where that alpha is 0), alpha v.alpha. Float alpha within
     * TS_OPAQUE_SLACK of 1 is 1, so that opaque stays opaque. */
    TS_FINISH_SMOOTH,
    /* Colour v + offset, a single channel serving all three; the source's alpha. */
    TS_FINISH_COLOUR,
    /* d = c - v / v.alpha; colour c + amount d where |d| >= threshold, else c; the source's alpha.
     */
    TS_FINISH_SHARPEN,
    /* Colour v + (weight_sum - v.alpha) c + offset, or v + offset without alpha; the source's
       alpha. */
    TS_FINISH_CONVOLVE,
} TsFinishKind;

#define TS_OPAQUE_SLACK 2e-6f

typedef struct {
    TsFinishKind kind;
    TsTransfer transfer; /* that of the source's load */
    float offset;
    float amount, threshold;
    float weight_sum;
} TsFinish;

/* Correlation along one axis: weights[0] meets the pixel `radius` before the centre. */
typedef struct {
    int radius;
    bool symmetric;
    float weights[2 * TS_MAX_TAP_RADIUS + 1];
} TsTaps;

typedef struct {
    TsTaps x, y;
} TsSeparable;

/* Correlation with (2 reach_y + 1) rows of (2 reach_x + 1) weights, which the plan owns. */
typedef struct {
    const float *weights;
} TsDense;

/* XCF files store the first four numbers. */
typedef enum {
    TS_GRADIENT_MAGNITUDE, /* gain hypot(gx, gy) */
    TS_GRADIENT_X,         /* gain gx / 2 */
    TS_GRADIENT_Y,         /* gain gy / 2 */
    TS_GRADIENT_DIRECTION, /* atan2(gy, gx) / 2 pi in [0, 1); 0 where flat */
    TS_GRADIENT_NORMAL, /* from one channel, three: 1/2 + normalise(-gain gx, gain_y gy, 1) / 2 */
} TsGradientComponent;

/* gx is `smooth` down the column times `difference` along the row, over `divisor`; gy is its
 * transpose. Both arrays go by distance from the centre, up to the stage's reach (1 or 2);
 * difference[k] weighs the pixel k after the centre minus the one k before. Differences are taken
 * first or of identical sums, so that a flat area gives exactly 0. */
typedef struct {
    TsGradientComponent component;
    float smooth[3], difference[3];
    float divisor;
    float gain, gain_y;
} TsGradient;

/* Output i is the cubic B-spline mean around input position i step + shift: see core/resample.h. */
typedef struct {
    double step, shift;
} TsResampleAxis;

typedef struct {
    TsResampleAxis x, y;
} TsResample;

/* A percentile of each channel in a square or circle: see core/median.h. */
typedef struct {
    double percentile;
    int radius;
    bool circle;
} TsMedian;

/* Canny's steps after the smoothing. Between them stands a grid of bytes: see core/canny.h. */
typedef enum {
    TS_CANNY_THIN,  /* from a float plane of luma to candidates and edges; reach 2 */
    TS_CANNY_LINK,  /* hysteresis, on the whole grid */
    TS_CANNY_PAINT, /* white edges on black, with TS_FINISH_COLOUR */
} TsCannyStep;

typedef struct {
    TsCannyStep step;
    float low, high; /* low <= high */
} TsCanny;

typedef enum {
    /* Separable taps whose weights are a row of Pascal's triangle: exact on opaque integer pixels
     * without a transfer. Always a plan's only stage, with TS_FINISH_SMOOTH. */
    TS_STAGE_BINOMIAL,
    TS_STAGE_SEPARABLE,
    TS_STAGE_BOX, /* the mean of all pixels in reach */
    TS_STAGE_BIN, /* of a float plane; always a plan's last stage */
    /* These two load straight colour, and end with TS_FINISH_COLOUR. */
    TS_STAGE_GUIDED,
    TS_STAGE_BILATERAL,
    TS_STAGE_DENSE,
    TS_STAGE_GRADIENT,
    TS_STAGE_RESAMPLE,
    /* Copies native samples, with no load and no finish. Always a plan's only stage. */
    TS_STAGE_MEDIAN,
    TS_STAGE_CANNY,
    TS_STAGE_KINDS
} TsStageKind;

/* Plain data, so that a kernel can take its part by value. */
typedef struct {
    TsStageKind kind;
    int reach_x, reach_y;
    union {
        TsSeparable separable;
        TsBin bin;
        TsGuided guided;
        TsBilateral bilateral;
        TsDense dense;
        TsGradient gradient;
        TsResample resample;
        TsMedian median;
        TsCanny canny;
    };
    /* The plan fills in the rest. */
    TsLoad load;
    TsFinish finish;
    TsFormat output_format;
} TsStage;

/* The pixels of one stage, or of one pass, on one tile. Rectangles are in their image's
 * coordinates.
 *
 * `input` covers ts_stage_input_rect of the output with the border already in place, so a stage
 * never tests for an edge. It may read, but not use, up to TS_ROW_SLACK bytes on either side of an
 * input or source row. It writes the output's rectangle and, on the CPU, nothing else. */
typedef struct {
    TsView input;
    TsView source; /* the layer under the output, if ts_finish_reads_source */
    TsView output;
    bool output_outgrows_caches; /* it is part of a large image that nobody reads soon */
} TsTile;

enum { TS_ROW_SLACK = 256 };

TS_INLINE int ts_working_channels(TsLoad load, TsFormat input)
{
    return load.luma ? 1 : input.channels;
}

TS_INLINE bool ts_stage_reduces(const TsStage *stage)
{
    return stage->kind == TS_STAGE_RESAMPLE &&
           (stage->resample.x.step > 1 || stage->resample.y.step > 1);
}

TS_INLINE bool ts_finish_reads_source(TsFinishKind kind, TsFormat output)
{
    if (kind == TS_FINISH_PLANE || kind == TS_FINISH_SMOOTH)
        return false;
    return kind == TS_FINISH_SHARPEN || ts_has_alpha(output.channels);
}

#ifdef __cplusplus
extern "C" {
#endif

TsRect ts_stage_input_rect(const TsStage *stage, TsRect output);

#ifdef __cplusplus
}
#endif
