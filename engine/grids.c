#include "engine/grids.h"

#include "engine/regions.h"

TsImage ts_grids_image(const TsGrids *grids, const TsNode *node)
{
    const TsJob *job = grids->job;
    TsLayer layer = ts_node_layer(node);
    if (node->home == TS_HOME_INPUT)
        return (TsImage){job->sources[node->port], layer, ts_layer_rect(layer)};
    if (node->home == TS_HOME_OUTPUT)
        return (TsImage){job->results[node->port], layer, job->region};
    int pass = ts_pass_of(job->plan, node);
    if (job->kept && job->kept->of_pass[pass].data)
        return (TsImage){{job->kept->of_pass[pass]}, layer, ts_layer_rect(layer)};
    return grids->of_pass[pass];
}

static bool reads(const TsPass *pass, const TsNode *grid)
{
    for (int index = 0; index < pass->reads.count; index++)
        if (pass->reads.at[index] == grid)
            return true;
    return false;
}

static bool outlives_job(const TsGrids *grids, const TsNode *grid)
{
    return grid->home == TS_HOME_WHOLE && grids->job->kept;
}

static bool only_device_touches(const TsGrids *grids, const TsNode *grid)
{
    const TsPlan *plan = grids->job->plan;
    for (const TsPass *pass = plan->passes; pass < plan->passes + plan->pass_count; pass++)
        if ((pass->writes.at[0] == grid || reads(pass, grid)) &&
            !ts_backend_can_run(grids->device, pass))
            return false;
    return true;
}

static bool take_on_device(TsGrids *grids, const TsNode *grid, TsView *view)
{
    TsWorker *keeper = &grids->keeper;
    if (!grids->device || outlives_job(grids, grid) || !only_device_touches(grids, grid))
        return false;
    if (!keeper->arena) {
        *keeper = (TsWorker){grids->device, .keeps_grids = true};
        if (grids->device->join(keeper) != TS_OK)
            return false;
        ts_arena_set_limit(keeper->arena, grids->device_bytes);
    }
    return ts_view_allocate(view, keeper->arena, grids->device->memory, view->rect.x);
}

static TsArena *arena_of(TsGrids *grids, int pass)
{
    if (grids->of_pass[pass].resident)
        return grids->keeper.arena;
    const TsNode *grid = grids->job->plan->passes[pass].writes.at[0];
    return outlives_job(grids, grid) ? &grids->job->kept->arena : &grids->host;
}

/* Hands a pass its input's memory, if it may overwrite that and nothing else will read it. */
static bool take_over_input(TsGrids *grids, int index)
{
    const TsPlan *plan = grids->job->plan;
    const TsNode *grid = plan->passes[index].writes.at[0], *input = grid->inputs[0];
    if (!ts_stage_traits[grid->stage.kind].in_place)
        return false;
    for (int pass = 0; pass < plan->pass_count; pass++)
        if (pass != index && reads(&plan->passes[pass], input))
            return false;
    TsImage image = ts_grids_image(grids, input);
    if (image.resident && !only_device_touches(grids, grid))
        return false;
    int writer = ts_pass_of(plan, input);
    grids->of_pass[index] = grids->of_pass[writer] = image;
    if (grids->job->kept)
        grids->job->kept->of_pass[writer] = (TsView){0};
    return true;
}

bool ts_grids_take(TsGrids *grids, int pass, TsRect region)
{
    const TsNode *grid = grids->job->plan->passes[pass].writes.at[0];
    if (grid->home == TS_HOME_OUTPUT || take_over_input(grids, pass))
        return true;
    TsImage *image = &grids->of_pass[pass];
    TsView *view = &image->pixels.memory;
    *image = (TsImage){
        {{.rect = region, .format = grid->stage.output_format}}, ts_node_layer(grid), region};
    image->resident = take_on_device(grids, grid, view);
    TsArena *arena = arena_of(grids, pass);
    if (!image->resident) {
        arena->limit = SIZE_MAX;
        if (!ts_view_allocate(view, arena, &ts_heap, region.x))
            return false;
    }
    grids->turns[pass] = arena->taken;
    return true;
}

void ts_grids_keep(TsGrids *grids, int pass)
{
    if (outlives_job(grids, grids->job->plan->passes[pass].writes.at[0]))
        grids->job->kept->of_pass[pass] = grids->of_pass[pass].pixels.memory;
}

void ts_grids_give_back(TsGrids *grids, int pass)
{
    ts_arena_give_back(arena_of(grids, pass), grids->turns[pass]);
    ts_arena_trim(&grids->host, NULL);
    grids->of_pass[pass] = (TsImage){0};
}

size_t ts_grids_bytes(const TsGrids *grids)
{
    return grids->host.held + (grids->job->kept ? grids->job->kept->arena.held : 0) +
           (grids->keeper.arena ? ts_arena_bytes_taken(grids->keeper.arena) : 0);
}

bool ts_grids_are_resident(const TsGrids *grids)
{
    return grids->keeper.arena && ts_arena_bytes_taken(grids->keeper.arena) > 0;
}

void ts_grids_end(TsGrids *grids)
{
    ts_arena_rewind(&grids->host, 0);
    ts_arena_trim(&grids->host, NULL);
    if (grids->keeper.arena) {
        ts_arena_rewind(grids->keeper.arena, 0);
        grids->keeper.backend->leave(&grids->keeper);
    }
}
