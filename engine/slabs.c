#include "engine/slabs.h"

#include <math.h>

#include "engine/environment.h"
#include "engine/image.h"

/* Larger slabs would save next to no halo. */
static const double largest_device_budget = 4096.0 * (1 << 20);

/* A mirror for a wrapping border reaches to the layer's far side. */
enum { MOST_MIRROR_WASTE = 2 };

bool ts_goal_wants_mirrors(const TsJob *job, const TsBackend *backend, TsGoal goal)
{
    const TsPass *passes = job->plan->passes;
    if (!backend->device_calls)
        return false;
    TsRegions regions = ts_regions(job->plan, goal);
    int count = 0;
    for (int pass = 0; pass <= goal.pass; pass++) {
        if (regions.of_pass[pass].width && !ts_backend_can_run(backend, &passes[pass]))
            return false;
        count += regions.of_pass[pass].width > 0;
    }
    /* Kept grids are on the host, so with them goals share nothing on the device. */
    bool shares_grids = job->plan->pass_count > 1 && !job->kept;
    return count > 1 || shares_grids || !backend->device_calls->streams_well(&passes[goal.pass]);
}

TsRect ts_mirror_rect(const TsPlan *plan, const TsRegions *regions, int port)
{
    const TsNode *input = plan->graph.inputs[port];
    TsRect wanted = regions->of_input[port];
    if (!wanted.width)
        return wanted;
    TsRect cover = ts_image_cover(ts_node_layer(input), input->border, wanted, false);
    return ts_rect_area(cover) <= MOST_MIRROR_WASTE * ts_rect_area(wanted) ? cover : (TsRect){0};
}

static size_t slab_bytes(const TsPlan *plan, TsGoal slab, bool mirrored)
{
    TsRegions regions = ts_regions(plan, slab);
    size_t bytes = regions.grid_bytes;
    for (int port = 0; mirrored && port < TS_MAX_INPUTS; port++) {
        TsRect rect = ts_mirror_rect(plan, &regions, port);
        /* Where this slab has none, the next may. */
        if (regions.of_input[port].width)
            bytes +=
                ts_bytes_in(plan->graph.inputs[port], rect.width ? rect : regions.of_input[port]);
    }
    TsNodes writes = plan->passes[slab.pass].writes;
    for (int index = 0; mirrored && index < writes.count; index++)
        if (writes.at[index]->home == TS_HOME_OUTPUT)
            bytes += ts_bytes_in(writes.at[index], slab.region);
    return bytes;
}

/* False if it stays over the budget. */
static bool halve_to_fit(const TsPlan *plan, TsGoal goal, TsSlabs *slabs)
{
    size_t bytes = slab_bytes(plan, goal, slabs->mirrored);
    size_t most = ts_budget_for_grids(slabs->budget);
    while (bytes > most && !plan->passes[goal.pass].whole) {
        TsGoal half = goal;
        int *side =
            half.region.width > half.region.height ? &half.region.width : &half.region.height;
        *side = ts_ceil_div(*side, 2);
        if (!ts_pass_shrinks(&plan->passes[goal.pass]))
            *side = (int)ts_round_up((size_t)*side, TS_TILE_QUANTUM);
        size_t half_bytes = slab_bytes(plan, half, slabs->mirrored);
        if (half_bytes > bytes / 8 * (slabs->mirrored ? 7 : 6)) /* mostly halo */
            break;
        goal = half;
        bytes = half_bytes;
    }
    slabs->size = (TsSize){goal.region.width, goal.region.height};
    return bytes <= most;
}

TsSlabs ts_slabs_choose(const TsPlan *plan, TsGoal goal, TsBudget usual, size_t spare_bytes)
{
    /* The other half is for the desktop and other programs. */
    double bytes = fmin((double)spare_bytes / 2 / ts_environment_sharers(),
                        usual.covers_halos ? (double)usual.bytes : largest_device_budget);
    TsSlabs slabs = {.mirrored = true, .budget = {(size_t)bytes, true}};
    if (spare_bytes && halve_to_fit(plan, goal, &slabs))
        return slabs;
    slabs = (TsSlabs){.budget = usual};
    halve_to_fit(plan, goal, &slabs);
    return slabs;
}
