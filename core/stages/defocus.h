/* TS_STAGE_DEFOCUS: spreads each pixel by the radius of its depth, one slice of depth after another
 * from far to near. The other input has the codes of depth. See docs/methods/lens.md. */
#pragma once

#include "core/pixels.h"

/* The offset to a cell, and the radius at which that cell's aperture has its edge here. */
typedef struct {
    int16_t x, y;
    float distance;
} TsApertureTap;

/* It is worked on in square cells, which are anchored to the layer. Lengths are in cells. */
typedef struct {
    int first, last;  /* codes */
    int shift;        /* a cell's side is 1 << shift pixels */
    float per_code;   /* radius, for each code away from the focus */
    int reach;        /* of its taps */
    int tap_count;    /* that its largest radius needs */
    bool sees_behind; /* it is nearer than the focus, so its blur uncovers what no pixel shows */
} TsSlice;

enum { TS_MAX_SLICES = 19 };

typedef struct {
    const TsApertureTap *taps; /* from ts_table, by rising distance */
    int tap_count, slice_count;
    float focus; /* a code */
    float area;  /* of the aperture with a radius of 1 */
    TsSlice slices[TS_MAX_SLICES];
} TsDefocus;

/* About the sum of the weights. What is in focus has just one, of a half. */
TS_INLINE float ts_defocus_area(float unit_area, float radius)
{
    return radius > 0 ? unit_area * (radius * radius + 1.0f / 12) : 0.5f;
}

/* Where this much of a slice's light falls, it needs no guess to stand in for it. */
#define TS_ENOUGH_LIGHT 0.5f

/* The last cell whose centre is not beyond a pixel's. */
TS_INLINE int ts_cell_before(int pixel, int shift)
{
    return (pixel - (1 << shift >> 1)) >> shift;
}

/* The cells between which these pixels are interpolated. */
TS_INLINE TsRect ts_cells_around(TsRect pixels, int shift)
{
    int x = ts_cell_before(pixels.x, shift), y = ts_cell_before(pixels.y, shift);
    int more = 1 + (shift > 0);
    TsRect cells = {x, y, ts_cell_before(pixels.x + pixels.width - 1, shift) - x + more,
                    ts_cell_before(pixels.y + pixels.height - 1, shift) - y + more};
    return cells;
}

/* How far a pixel lies from the cell before it towards the next, in cells of several pixels. */
TS_INLINE float ts_cell_fraction(int pixel, int shift)
{
    int side = 1 << shift;
    return ((float)((pixel - side / 2) & (side - 1)) + 0.5f) / (float)side;
}

/* In pixels. */
TS_INLINE int ts_slice_reach(const TsSlice *slice)
{
    return (slice->reach + (slice->shift ? 2 : 0)) << slice->shift;
}
