/* How a goal is cut into slabs, whose grids fit in memory whatever the size of the image.
 *
 * A mirror is a slab's part of an input or an output, on the device. With mirrors a pixel makes
 * the trip once, however many passes and halos need it, and tiles can be as large as the slab. But
 * trips and kernels then take turns, so a single pass with narrow halos is streamed instead. */
#pragma once

#include "engine/regions.h"
#include "engine/tiling.h"

typedef struct {
    TsSize size;
    bool mirrored;
    TsBudget budget;
} TsSlabs;

bool ts_goal_wants_mirrors(const TsJob *job, const TsBackend *backend, TsGoal goal);

/* `spare_bytes` is what the device has for mirrors; 0 if none are wanted. */
TsSlabs ts_slabs_choose(const TsPlan *plan, TsGoal goal, TsBudget usual, size_t spare_bytes);

/* What an input's mirror holds; empty if it is better off without one. */
TsRect ts_mirror_rect(const TsPlan *plan, const TsRegions *regions, int port);
