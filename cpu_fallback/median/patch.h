/* The general median, on one channel of one patch of a tile: samples become codes, a histogram
 * picks each window's code, and a deep sample is then found among those that share the code. */
#pragma once

#include "core/backend.h"
#include "core/median.h"
#include "cpu_fallback/simd.h"

/* The wanted sample has this code, like `count` of the window's samples; `before` precede it. */
typedef struct {
    int code, before, count;
} TsPick;

/* Rows of codes may be read this far past their end. */
enum { TS_CODE_SLACK = 16 };

typedef struct {
    TsWorker *worker;
    double done, share; /* of the tile: before this patch's channel, and in it */
    TsMedian median;
    TsView input, output;
    int channel;
    uint16_t *codes; /* of the input */
    ptrdiff_t code_stride;
    TsPick *picks; /* of the output, row after row */
} TsPatch;

enum { TS_RANKING_CHUNK = 32 };

/* The places in the input of the samples that count, in rising order. Each code has `per_code` of
 * them, in whole chunks. */
typedef struct {
    int16_t *x, *y;
    int per_code;
} TsRanking;

static inline void *ts_patch_take(const TsPatch *patch, size_t bytes)
{
    return ts_arena_take(patch->worker->arena, &ts_heap, bytes);
}

static inline const uint8_t *ts_patch_input_at(const TsPatch *patch, int x, int y)
{
    return ts_view_at(&patch->input, patch->input.rect.x + x, patch->input.rect.y + y);
}

static inline bool ts_patch_keep_going(const TsPatch *patch, double fraction)
{
    return patch->worker->keep_going(patch->worker, patch->done + patch->share * fraction);
}

#define ts_median_pick_square TS_PER_SET(ts_median_pick_square)
#define ts_median_pick_circle TS_PER_SET(ts_median_pick_circle)
#define ts_median_sort TS_PER_SET(ts_median_sort)
#define ts_median_resolve TS_PER_SET(ts_median_resolve)
#define ts_median_by_network TS_PER_SET(ts_median_by_network)

/* Fill in the picks from the codes. */
TsStatus ts_median_pick_square(const TsPatch *patch);
TsStatus ts_median_pick_circle(const TsPatch *patch);

/* For samples deeper than 8 bits: fills in the codes; writes the output from the picks. */
TsStatus ts_median_sort(const TsPatch *patch, TsRanking *ranking);
TsStatus ts_median_resolve(const TsPatch *patch, const TsRanking *ranking);

/* Filters all channels by a network, or returns false if that cannot serve these pixels. */
bool ts_median_by_network(int radius, const TsView *input, const TsView *output);
