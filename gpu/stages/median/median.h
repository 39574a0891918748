/* What the median's launcher and kernels agree on. */
#pragma once

#include "core/stages/median.h"

/* A block of the network filters this many 32-bit words of this many rows. */
enum { TS_NETWORK_WORDS = 128, TS_NETWORK_ROWS = 32 };

typedef struct {
    TsView input, output;
} TsMedianViews;

typedef struct {
    TsView input, output;
    float threshold;
    TsTransfer measure;
} TsMedianThreshold;

enum {
    TS_MEDIAN_THREADS = 256,
    TS_MEDIAN_STRIP = 32,       /* the columns of one warp's windows */
    TS_MEDIAN_CIRCLE_WARPS = 4, /* the most that share a strip */
    TS_MEDIAN_CODES_A_LOAD = 8, /* 16 bytes */
    TS_MEDIAN_SORT_CHUNK = 4096,
    TS_MEDIAN_DIGIT_BITS = 8,
    TS_MEDIAN_DIGITS = 1 << TS_MEDIAN_DIGIT_BITS,
};

/* A sample to be sorted: its key above its place in the patch's input, which is y << 16 | x. */
typedef uint64_t TsMedianItem;

/* The wanted sample has this code. `skip` samples of the window come before it among those with the
 * code, or after it if TS_PICK_BACKWARD is set, whichever are fewer. */
typedef struct __attribute__((aligned(4))) {
    uint16_t code, skip;
} TsMedianPick;

enum { TS_PICK_BACKWARD = 1 << 15 };

/* The patches that are filtered together. A plane is one channel of one patch. */
typedef struct {
    TsView input, output;
    TsMedian median;
    int width, height; /* of a patch's output, unless the tile ends first */
    int columns;       /* of patches in the tile */
    int first_patch;
    int code_stride;
    int plane_size; /* in codes and in items: whole sort chunks */

    int *varies; /* for each plane; the windows of the others are all alike */
    uint16_t *codes;
    TsMedianPick *picks;
    /* For samples deeper than 8 bits. Once they are sorted, `spare` lists their places. */
    TsMedianItem *items, *spare;
    uint32_t *starts; /* for each plane, a row of digits for each chunk and one for them all */

    int shift;       /* of the digit to sort by */
    int run;         /* the rows that a block slides down */
    int first_block; /* of this launch */
} TsMedianBatch;

TS_INLINE TsRect ts_median_patch_rect(const TsMedianBatch *batch, int patch)
{
    int index = batch->first_patch + patch;
    TsRect all = batch->output.rect;
    TsRect rect = {all.x + index % batch->columns * batch->width,
                   all.y + index / batch->columns * batch->height, batch->width, batch->height};
    return ts_rect_intersect(rect, all);
}

TS_INLINE size_t ts_median_plane_picks(const TsMedianBatch *batch)
{
    return (size_t)batch->width * (size_t)batch->height;
}

TS_INLINE int ts_median_chunks(const TsMedianBatch *batch)
{
    return batch->plane_size / TS_MEDIAN_SORT_CHUNK;
}
