/* All channels of a patch of 8 or 16 bits, made ready for counting. */
#pragma once

#include "cpu_fallback/stages/median/patch.h"

#define ts_median_make_keys TS_PER_SET(ts_median_make_keys)

enum { TS_MOST_COUNTED_RADIUS = 63, TS_SPARE_KEY_ROWS = 4 };

typedef struct {
    TsMedian median;
    int side, area;
    int extents[2 * TS_MOST_COUNTED_RADIUS + 1];
    ptrdiff_t pixel_bytes, stride;
    uint8_t *values; /* signed integers; the greatest where a sample does not count */
    uint8_t *gaps;   /* -1 there, and else 0 */
    bool has_gaps;
    unsigned varying_bits; /* the others are the same throughout each channel */
} TsKeys;

/* False if memory is short. The last windows may overhang by a vector and by the spare rows. */
bool ts_median_make_keys(const TsPatch *patch, TsKeys *keys);
