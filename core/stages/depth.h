/* TS_STAGE_DEPTH: from a map's luma and alpha to one 16-bit code of depth, or TS_HOLE.
 * TS_STAGE_FILL_HOLES: each hole takes the least code at its edge. Pixels join side by side. */
#pragma once

#include <math.h>

#include "core/pixels.h"

enum { TS_HOLE = 0, TS_FARTHEST = 1, TS_NEAREST = UINT16_MAX };

TS_INLINE uint16_t ts_depth_code(float luma, float alpha)
{
    float depth = luma > 0 ? luma : 0;
    depth = depth < 1 ? depth : 1;
    int code = (int)(depth * (TS_NEAREST - TS_FARTHEST) + 0.5f) + TS_FARTHEST;
    bool known = (alpha > 0) & (fabsf(luma) < INFINITY);
    return (uint16_t)(known ? code : TS_HOLE);
}
