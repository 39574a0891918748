/* Arrays of equal size in device memory, for kernels that take channels or terms one at a time. */
#pragma once

#include "gpu/kernels/arguments.h"

/* `data` points at (rect.x, rect.y) of the first plane. Columns are aligned and padded to whole
 * groups, as in a view. */
typedef struct {
    void *data;
    ptrdiff_t pitch, spacing; /* elements to the next row, and to the next plane */
    TsRect rect;
    int count;
} TsPlanes;

/* The colour channels come first, then alpha. */
typedef struct {
    TsStage stage;
    TsTile tile;
    TsPlanes channels;
} TsChannelArguments;
