/* Canny's steps after the smoothing, between which stands a grid of bytes.
 *
 * TS_STAGE_CANNY_THIN   from a float plane of luma to candidates and edges; reach 2
 * TS_STAGE_CANNY_LINK   hysteresis, on the whole grid
 * TS_STAGE_CANNY_PAINT  white edges on black, in the format and with the alpha of its other input
 */
#pragma once

#include <math.h>

#include "core/pixels.h"

typedef struct {
    float low, high; /* low <= high */
} TsCanny;

/* The bits of a grid byte. An edge's other bits are free for a back end's own notes, and linking
 * only ever turns candidates into edges, so any part of it may be done early, or twice. */
enum { TS_CANNY_CANDIDATE = 0x01, TS_CANNY_EDGE = 0x80 };

/* Slopes are Sobel's sums, not yet divided by this. */
#define TS_SOBEL_DIVISOR 4.0f

/* Magnitudes that differ by no more than rounding are equal, so a ramp has no maxima, and the same
 * side of a symmetric edge stays all along it. A faint peak is so flat that it gets only a share of
 * its own size as slack. */
#define TS_CANNY_TIE (3e-7f * TS_SOBEL_DIVISOR)
#define TS_CANNY_TIE_SHARE 1e-5f

typedef struct {
    float x, y, size;
} TsSlope;

TS_INLINE float ts_slope_size(float x, float y)
{
    float size = x * x + y * y;
#ifdef __CUDA_ARCH__ /* one instruction, where the last bit would cost ten and a branch */
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(size));
    return size;
#else
    return sqrtf(size);
#endif
}

/* Each argument points at the left one of three neighbours in a row, here and below. */
TS_INLINE TsSlope ts_sobel(const float *above, const float *row, const float *below)
{
    float falling = below[2] - above[0], rising = above[2] - below[0];
    float x = falling + rising + 2 * (row[2] - row[0]);
    float y = falling - rising + 2 * (below[1] - above[1]);
    TsSlope slope = {x, y, ts_slope_size(x, y)};
    return slope;
}

/* Compares a slope's size with those one pixel up and down the slope, each interpolated between a
 * straight and a diagonal neighbour. Free of branches and division, so that it vectorises. */
TS_INLINE int ts_canny_classify(TsCanny canny, float slope_x, float slope_y, const float *above,
                                const float *row, const float *below)
{
    float north_west = above[0], north = above[1], north_east = above[2];
    float west = row[0], size = row[1], east = row[2];
    float south_west = below[0], south = below[1], south_east = below[2];

    float along_x = fabsf(slope_x), along_y = fabsf(slope_y);
    bool level = along_x >= along_y, falls = slope_x * slope_y >= 0;
    float major = level ? along_x : along_y, diagonal = level ? along_y : along_x;
    float straight = major - diagonal;
    float rising_before = level ? south_west : north_east;
    float rising_after = level ? north_east : south_west;
    float over_before = straight * (size - (level ? west : north)) +
                        diagonal * (size - (falls ? north_west : rising_before));
    float over_after = straight * (size - (level ? east : south)) +
                       diagonal * (size - (falls ? south_east : rising_after));

    float faint_tie = TS_CANNY_TIE_SHARE * size;
    float tie = (faint_tie < TS_CANNY_TIE ? faint_tie : TS_CANNY_TIE) * major;
    bool kept = (over_before > tie) & (over_after >= -tie) & (size >= TS_SOBEL_DIVISOR * canny.low);
    int grade = size >= TS_SOBEL_DIVISOR * canny.high ? TS_CANNY_EDGE : TS_CANNY_CANDIDATE;
    return kept * grade;
}
