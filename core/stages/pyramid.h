/* TS_STAGE_SUMMARISE and TS_STAGE_REMAP: down and up the pyramid of a local Laplacian filter. They
 * have the taps of TS_STAGE_REDUCE and TS_STAGE_EXPAND. See docs/methods/clarity.md.
 *
 * Summarising loads luma, luma and alpha, or finer summaries, and gives a TsSummary for each node.
 *
 * Remapping gives the change to each pixel of a finer level. It takes that level's summaries, then
 * the level itself, of which it reads the first channel, and then the change to the summaries' own
 * level, unless that is the top. */
#pragma once

#include <math.h>

#include "core/pixels.h"

/* Fourth powers of anything larger may overflow, so it is left out, like a NaN. */
#define TS_LARGEST_SUMMARISED 1e8f

/* With less of its spline's weight than this on pixels that count, a node is empty. */
#define TS_LEAST_COVERAGE 1e-6f

/* Of the pixels under a node: their mean, or NaN if it is empty, and their central moments. */
typedef struct {
    float mean, variance, third, fourth;
} TsSummary;

/* The detail in a difference of t cutoffs is t (1 - t^2)^3 cutoffs, and none beyond 1. */
typedef struct {
    float cutoff;
    bool from_top;
} TsRemap;

enum { TS_REMAP_FINE, TS_REMAP_CHANGE }; /* among the stage's other inputs */

/* Three tones that stand in for the pixels under a node. */
typedef struct {
    float mean, inner, outer; /* the last two in cutoffs from the mean */
    float change;             /* what the node hands down, whatever the finer pixel */
    float mean_share, inner_share, outer_share, unused;
} TsTones;

TS_INLINE float ts_detail(float difference)
{
    float fade = 1 - difference * difference;
    fade = fade > 0 ? fade : 0;
    return difference * fade * (fade * fade);
}

/* In cutoffs, like the value's `distance` from the mean. */
TS_INLINE float ts_detail_against(TsTones tones, float distance)
{
    return tones.mean_share * ts_detail(distance) +
           tones.inner_share * ts_detail(distance - tones.inner) +
           tones.outer_share * ts_detail(distance - tones.outer);
}

/* The one choice of the mean and two more tones that has the summary's moments. */
TS_INLINE TsTones ts_tones(TsSummary summary, float change, TsRemap remap)
{
    const float least_variance = 1e-12f, blurring = 9.375f, scale = 1 / remap.cutoff;
    float variance = summary.variance > least_variance ? summary.variance : least_variance;
    float lean = summary.third / variance, width = summary.fourth / variance - lean * lean;
    width = width > variance ? width : variance;
    float gap = sqrtf(lean * lean + 4 * width), outer = (lean + copysignf(gap, lean)) / 2;
    float away = variance / width, inner_share = away * fabsf(outer) / gap;
    /* The mean stands for a spread of tones, of which only the near ones count. */
    float spread = variance / (width + lean * lean) * variance * scale * scale;

    TsTones tones = {0, 0, 0, change};
    if (summary.mean == summary.mean) {
        tones.mean = summary.mean;
        tones.inner = -width / outer * scale;
        tones.outer = outer * scale;
        tones.mean_share = (1 - away) / (1 + blurring * spread);
        tones.inner_share = inner_share;
        tones.outer_share = away - inner_share;
    }
    if (!remap.from_top)
        tones.change -= remap.cutoff * ts_detail_against(tones, 0);
    return tones;
}
