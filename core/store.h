/* The two ends of a stage: how it loads pixels as working values, and what becomes of its own.
 *
 * Working values are interleaved floats. All pointwise arithmetic happens in a store, on the way to
 * memory, so it costs no trip of its own.
 */
#pragma once

#include "core/pixels.h"

/* From stored numbers to working values. Alpha is never curved. */
typedef enum { TS_TRANSFER_NONE, TS_TRANSFER_TO_LINEAR, TS_TRANSFER_TO_SRGB } TsTransfer;

/* In this order. All zero reads the samples as they are, with white as 1. */
typedef struct {
    TsTransfer transfer;
    bool premultiply; /* colour times alpha; exactly 0 under alpha 0, even from a NaN */
    bool luma;        /* one working channel */
} TsLoad;

/* What a step makes of the colours a, so far, and b, its operand. One channel serves for three. */
typedef enum {
    TS_OP_SCALE,       /* p a + q */
    TS_OP_GATE,        /* a, but 0 where |a| < p */
    TS_OP_MIX,         /* p a + q b */
    TS_OP_MULTIPLY,    /* a b */
    TS_OP_GREATER,     /* the greater of a and b; a NaN counts for nothing */
    TS_OP_DIVIDE,      /* a / b, but q where b < p */
    TS_OP_DIVIDE_INTO, /* b / a, but q where a < p */
    /* The rest involve alpha. */
    TS_OP_UNWEIGHT,   /* a / a.alpha, or 0 where that is 0 */
    TS_OP_OVER,       /* a + (p - a.alpha) b */
    TS_OP_BACKED,     /* a, but b where a.alpha is 0 */
    TS_OP_FADE,       /* a, with an alpha of b, times a.alpha if p is 1; b has one channel */
    TS_OP_ALPHA,      /* a, with b.alpha */
    TS_OP_SILHOUETTE, /* a, with alpha 1 where b.alpha > 0, and else 0 */
} TsOp;

/* TS_OP_UNWEIGHT makes 1 of a float alpha this close to it, so that opaque stays opaque. */
#define TS_OPAQUE_SLACK 2e-6f

enum { TS_MAX_STEPS = 8, TS_NO_OPERAND = -1 };

typedef struct {
    TsOp op;
    int operand; /* which of the stage's other inputs */
    float p, q;
} TsStep;

/* The stores for which back ends have shortcuts. In the last two the stage loads every channel,
 * premultiplied, and its output has the format and curve of its input. */
typedef enum {
    TS_STORE_GENERAL,
    TS_STORE_FLOATS, /* the values as they are, for a later stage */
    TS_STORE_MEAN,   /* unweighted if they have alpha, and never magnified afterwards */
    TS_STORE_OFFSET, /* plus `offset`, with the input's alpha if it has any */
} TsStorePattern;

/* Runs the steps, undoes the transfer, and rounds to the output's format. */
typedef struct {
    int step_count;
    TsStep steps[TS_MAX_STEPS];
    TsTransfer transfer;
    /* What the scheduler sees in the above. */
    TsStorePattern pattern;
    float offset;
} TsStore;

TS_INLINE int ts_working_channels(TsLoad load, TsFormat input)
{
    return load.luma ? 1 : input.channels;
}

TS_INLINE bool ts_same_load(TsLoad a, TsLoad b)
{
    return a.transfer == b.transfer && a.premultiply == b.premultiply && a.luma == b.luma;
}

TS_INLINE bool ts_load_is_plain(TsLoad load)
{
    return load.transfer == TS_TRANSFER_NONE && !load.premultiply && !load.luma;
}
