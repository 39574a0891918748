/* For the methods that sort whole windows: picks each lane's rank from the sorted keys. */
#pragma once

#include "cpu_fallback/stages/median/column.h"

enum { TS_MOST_SORTED = 9 * 9 };

typedef struct {
    int area;
    int by_gaps[TS_MOST_SORTED];
    int harmless_gaps; /* so many leave the rank as it is */
} Ranks;

static inline Ranks ranks_of(TsMedian median)
{
    Ranks ranks = {ts_median_area(median)};
    for (int gaps = 0; gaps < ranks.area; gaps++) {
        ranks.by_gaps[gaps] = ts_median_rank(median, ranks.area - gaps);
        if (ranks.by_gaps[gaps] == ranks.by_gaps[0])
            ranks.harmless_gaps = gaps;
    }
    return ranks;
}

/* Adds its gaps to `gaps`. */
TS_SPECIALISED Lanes counted_keys(const Column *column, const uint8_t *pixel, Lanes *gaps,
                                  TsSample sample)
{
    Lanes samples = (Lanes)ts_load_once(pixel + column->offset);
    Lanes is_gap = column_hidden(column, pixel, sample) | lanes_are_nan(samples, sample);
    *gaps += is_gap & lanes_splat(1, sample);
    return keys_of(samples, is_gap, sample);
}

/* A window, as two sorted runs. The long one has `few` least keys before it, and as many greatest
 * ones after it. */
typedef struct {
    const Lanes *long_run, *short_run;
    int few;
} Runs;

TS_SPECIALISED Lanes key_of_rank(Runs runs, int rank, TsSample sample)
{
    Lanes key = runs.long_run[rank];
#pragma GCC unroll 8
    for (int index = 0; index < runs.few; index++)
        key = lanes_min(
            key, lanes_max(runs.long_run[rank - 1 - index], runs.short_run[index], sample), sample);
    return key;
}

/* The low byte of the first sample in the mask. */
static inline int first_among(Lanes values, Lanes mask)
{
    int lane = __builtin_ctz(ts_lane_bits(mask != 0));
    return (int)((uint32_t)values[lane] >> __builtin_ctz(mask[lane]) & UINT8_MAX);
}

/* Lanes with as many gaps want the same rank, and are picked together. */
TS_SPECIALISED void finish_row(const Column *column, const Ranks *ranks, ptrdiff_t y, Runs runs,
                               Lanes gaps, TsSample sample)
{
    Lanes result = key_of_rank(runs, ranks->by_gaps[0], sample);
    Lanes left = lanes_greater(gaps, lanes_splat(ranks->harmless_gaps, sample), sample);
    while (ts_any(left != 0)) {
        int count = first_among(gaps, left);
        Lanes alike = lanes_equal(gaps, lanes_splat(count, sample), sample);
        Lanes key = count < ranks->area ? key_of_rank(runs, ranks->by_gaps[count], sample)
                                        : column_centre_key(column, y, sample);
        result ^= (result ^ key) & alike;
        left &= ~alike;
    }
    column_store(column, y, result, sample);
}
