/* The weights of a TS_STAGE_SPREAD in one table, for the peers. */
#pragma once

#include <vector>

#include "core/stage.h"

/* 2 reach_y + 1 rows of 2 reach_x + 1, to correlate with. */
inline std::vector<float> whole_kernel(const TsStage &stage)
{
    const ptrdiff_t width = 2 * stage.reach_x + 1, size = width * (2 * stage.reach_y + 1);
    std::vector<float> before;
    for (int index = 0; index < stage.spread.level_count; index++) {
        const TsSpreadLevel &level = stage.spread.levels[index];
        const TsSpreadTap *tap = stage.spread.taps + level.first;
        std::vector<float> sums(size);
        const int corners = level.binned ? 4 : 1, step = 1 + stage.spread.halved;
        for (int count = 0; count < level.fresh_count; count++, tap++)
            for (int corner = 0; corner < corners; corner++)
                sums[size / 2 + (tap->y + corner / 2) * width + tap->x + corner % 2] +=
                    tap->weight / float(corners);
        for (int count = 0; count < level.carried_count; count++, tap++)
            for (ptrdiff_t cell = 0; cell < size; cell++)
                if (before[cell] != 0)
                    sums[cell + step * (tap->y * width + tap->x)] += tap->weight * before[cell];
        before = sums;
    }
    return before;
}
