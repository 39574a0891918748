#pragma once

#include "gpu/kernels/blocks.h"

enum {
    TS_BLOCKS_OVER_A_PIXEL = TS_BLOCK / TS_SHRINK_STEP, /* along one axis */
    TS_EARLIER_BLOCKS = TS_BLOCKS_OVER_A_PIXEL - 1,
    TS_SHRINK_COLUMNS = (32 - TS_EARLIER_BLOCKS) * TS_SHRINK_STEP, /* that a warp finishes */
};

/* `rect`, grown to whole cells of the lattice. */
TS_INLINE TsRect ts_shrink_cells(TsRect rect)
{
    int left = ts_round_down(rect.x, TS_SHRINK_STEP), top = ts_round_down(rect.y, TS_SHRINK_STEP);
    TsRect cells = {left, top, ts_round_down(rect.x + rect.width + 1, TS_SHRINK_STEP) - left,
                    ts_round_down(rect.y + rect.height + 1, TS_SHRINK_STEP) - top};
    return cells;
}
