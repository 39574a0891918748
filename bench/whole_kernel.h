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
        std::vector<float> sums(size);
        const int corners = level.binned ? 4 : 1, step = 1 + stage.spread.halved;
        for (int count = 0; count < level.fresh_count + level.carried_count; count++) {
            const TsStroke &stroke = stage.spread.strokes[level.first + count];
            for (int tap = 0; tap < TS_LONGEST_STROKE && stroke.weights[tap] > 0; tap++) {
                const float weight = stroke.weights[tap];
                const ptrdiff_t top = stroke.y * width + stroke.x, down = tap * width * step;
                for (int corner = 0; count < level.fresh_count && corner < corners; corner++)
                    sums[size / 2 + top + down + corner / 2 * width + corner % 2] +=
                        weight / float(corners);
                for (ptrdiff_t cell = 0; count >= level.fresh_count && cell < size; cell++)
                    if (before[cell] != 0)
                        sums[cell + step * top + down] += weight * before[cell];
            }
        }
        before = sums;
    }
    return before;
}
