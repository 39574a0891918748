/* What Canny's launcher and kernels agree on. */
#pragma once

#include "gpu/kernels/arguments.h"

/* A thread thins or paints a quad's width by this many rows. */
enum { TS_THIN_ROWS = 16, TS_PAINT_ROWS = 4 };

enum { TS_CANNY_THREADS = 128 };

typedef struct {
    TsView input, output; /* whole grids, so they start at (0, 0) */
    uint32_t *parents;    /* one for each cell and one more; need not be cleared */
    int groups_across;    /* of TS_GPU_COLUMN_GROUP cells */
} TsLinkArguments;
