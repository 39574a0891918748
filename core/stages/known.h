/* TS_STAGE_KNOWN: sorts the pixels whose colour tells something from the others: those with an
 * alpha that is not above 0, or a colour that is NaN or wild. The former become their straight
 * colour and an alpha of 1, and the latter all 0. It can also give a plane a margin, or cut one
 * off. */
#pragma once

#include "core/pixels.h"

/* Sums of squares of anything larger may overflow. */
#define TS_WILDEST 1e12f

typedef struct {
    int margin;    /* output (x, y) is input (x - margin, y - margin) */
    bool bounded;  /* nothing is known outside `bounds` */
    TsRect bounds; /* in the input's coordinates */
    float feather; /* if bounded: over so many pixels inside them, colour and alpha rise from 0 */
} TsKnown;

/* The factor along one axis, for a pixel inside the bounds. */
TS_INLINE float ts_feathering(float feather, int index, int start, int length)
{
    float depth = (float)ts_min(index - start, start + length - 1 - index) + 0.5f;
    return depth < feather ? depth / feather : 1;
}
