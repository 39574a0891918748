/* The general median, on one channel of one patch of a tile: samples become codes, a histogram
 * picks each window's code, and a deep sample is then found among those that share the code. */
#pragma once

#include "core/backend.h"
#include "core/stages/median.h"
#include "cpu_fallback/rows/simd.h"

/* The wanted sample has this code, like `count` of the window's samples; `before` precede it. */
typedef struct {
    int code, before, count;
} TsPick;

/* Rows of codes may be read this far past their end. */
enum { TS_CODE_SLACK = 32 };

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
