/* TS_STAGE_THRESHOLD and TS_STAGE_WIENER shrink the DCT of every block whose corner has even
 * coordinates, and take each pixel's weighted mean over its blocks. See docs/methods/denoise.md.
 * Other inputs: the TsNoise, and for the second a guide. */
#pragma once

#include "core/stages/noise.h"

enum { TS_SHRINK_STEP = 2, TS_SHRINK_REACH = TS_BLOCK - 1 };

typedef struct {
    TsAssumedNoise noise;
} TsShrink;

/* A block weighs 1 / (this + the noise that it keeps, in mean variances). */
#define TS_SHRINK_BASE 0.6f

/* The share of a guide's energy that comes from the four frequencies beside it. */
#define TS_WIENER_SPREAD 0.4f

/* The step to the frequency before (`side` -1) or after (1) along an axis. It is mirrored at the
 * ends, and away from the block's mean. */
TS_INLINE int ts_frequency_beside(int along, int across, int side)
{
    bool blocked = side > 0 ? along == TS_BLOCK - 1 : along == 0 || along + across == 1;
    return blocked ? -side : side;
}
