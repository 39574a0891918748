/* What launchers and kernels agree on. */
#pragma once

#include "core/stage.h"

/* In every device view, the columns that are multiples of this start on 16-byte boundaries, and
 * rows are padded to whole groups plus one more on each side. So kernels read and write whole
 * aligned vectors with no special case at the left or right. The padding holds junk, NaN included.
 */
enum { TS_GPU_COLUMN_GROUP = 16 };

typedef struct {
    TsStage stage;
    TsTile tile;
} TsStageArguments;

TS_INLINE int ts_first_column(TsRect rect)
{
    return ts_round_down(rect.x, TS_GPU_COLUMN_GROUP);
}
