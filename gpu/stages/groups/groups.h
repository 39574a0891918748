#pragma once

#include "gpu/kernels/blocks.h"

/* A block of threads takes a square of so many leaders each way, a warp for each. */
enum { TS_LEADERS_SIDE = 2 };

/* The corner of the first leader whose members can touch `output`, and how many there are. */
TS_INLINE TsRect ts_group_leaders(TsRect output)
{
    int before = TS_GROUP_SEARCH - 1 + TS_BLOCK - 1 - (TS_GROUP_STEP - 1);
    int left = ts_round_down(output.x - before, TS_GROUP_STEP);
    int top = ts_round_down(output.y - before, TS_GROUP_STEP);
    TsRect leaders = {left, top,
                      ts_ceil_div(output.x + output.width + TS_GROUP_SEARCH - left, TS_GROUP_STEP),
                      ts_ceil_div(output.y + output.height + TS_GROUP_SEARCH - top, TS_GROUP_STEP)};
    return leaders;
}
