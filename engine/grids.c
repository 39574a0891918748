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

TsImage ts_grids_image_on_device(const TsGrids *grids, const TsNode *node)
{
    if (node->home == TS_HOME_INPUT && grids->sources[node->port].image.resident)
        return grids->sources[node->port].image;
    if (node->home == TS_HOME_OUTPUT && grids->results[node->port].image.resident)
        return grids->results[node->port].image;
    return ts_grids_image(grids, node);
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

static bool join_device(TsGrids *grids)
{
    if (grids->device && !grids->keeper.arena) {
        grids->keeper = (TsWorker){grids->device, .takes_much = true};
        grids->device->join(&grids->keeper);
    }
    return grids->device && grids->keeper.arena;
}

size_t ts_grids_spare_bytes(TsGrids *grids)
{
    return join_device(grids) ? grids->device->device_calls->spare_bytes(&grids->keeper) : 0;
}

static bool take_on_device(TsGrids *grids, TsView *view)
{
    if (!join_device(grids))
        return false;
    ts_arena_set_limit(grids->keeper.arena, grids->device_bytes);
    return ts_view_allocate(view, grids->keeper.arena, grids->device->memory, view->rect.x);
}

static TsImage image_without_memory(const TsNode *node, TsRect rect)
{
    return (TsImage){
        {{.rect = rect, .format = node->stage.output_format}}, ts_node_layer(node), rect};
}

bool ts_grids_mirror(TsGrids *grids, const TsNode *node, TsRect rect)
{
    TsMirror *mirror = (node->home == TS_HOME_INPUT ? grids->sources : grids->results) + node->port;
    if (mirror->image.resident)
        ts_arena_give_back(grids->keeper.arena, mirror->turn);
    *mirror = (TsMirror){image_without_memory(node, rect)};
    if (rect.width && take_on_device(grids, &mirror->image.pixels.memory)) {
        mirror->image.resident = true;
        mirror->turn = grids->keeper.arena->taken;
    }
    return mirror->image.resident;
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
    *image = image_without_memory(grid, region);
    image->resident = grids->device && !outlives_job(grids, grid) &&
                      only_device_touches(grids, grid) && take_on_device(grids, view);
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
