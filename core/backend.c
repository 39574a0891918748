#include "core/backend.h"

enum { ROW_ALIGNMENT = 64, CACHE_WAY_BYTES = 1024 };

static bool allocate_rows(TsView *view, TsArena *arena, const TsAllocator *allocator, int aligned_x)
{
    size_t stride = ts_round_up(ts_view_row_bytes(view), ROW_ALIGNMENT);
    /* Rows a power of two apart would fight over the same few cache sets. */
    if (stride % CACHE_WAY_BYTES == 0)
        stride += ROW_ALIGNMENT;
    size_t margins = 2 * TS_ROW_SLACK + ROW_ALIGNMENT;
    uint8_t *block = ts_arena_take(arena, allocator, stride * (size_t)view->rect.height + margins);
    if (!block)
        return false;
    size_t lead = (size_t)(aligned_x - view->rect.x) * (size_t)ts_pixel_bytes(view->format);
    view->data = block + TS_ROW_SLACK + (ts_round_up(lead, ROW_ALIGNMENT) - lead);
    view->stride = (ptrdiff_t)stride;
    return true;
}

bool ts_view_allocate(TsView *view, TsArena *arena, const TsAllocator *allocator, int aligned_x)
{
    int group = allocator->column_group;
    if (!group)
        return allocate_rows(view, arena, allocator, aligned_x);
    TsView padded = *view;
    padded.rect.x = ts_round_down(view->rect.x, group) - group;
    padded.rect.width =
        ts_round_down(view->rect.x + view->rect.width - 1, group) + 2 * group - padded.rect.x;
    if (!allocate_rows(&padded, arena, allocator, padded.rect.x))
        return false;
    *view = ts_view_crop(&padded, view->rect);
    return true;
}

bool ts_backend_can_run(const TsBackend *backend, const TsPass *pass)
{
    for (int index = 0; backend->can_run && index < pass->stages.count; index++)
        if (!backend->can_run(&pass->stages.at[index]->stage))
            return false;
    return true;
}

static TsStatus run_node(TsWorker *worker, const TsNode *node, const TsViews *views, bool streams)
{
    TsTile tile = {.output = views->of[node->id], .output_outgrows_caches = streams};
    for (int index = 0; index < ts_node_input_count(node); index++)
        *(index ? &tile.others[index - 1] : &tile.input) = ts_view_crop(
            &views->of[node->inputs[index]->id], ts_node_needs(node, index, tile.output.rect));
    int mark = worker->arena->taken;
    TsStatus status = worker->backend->run(worker, &node->stage, &tile);
    ts_arena_rewind(worker->arena, mark);
    return status;
}

TsStatus ts_pass_run(TsWorker *worker, const TsPass *pass, TsViews *views,
                     bool output_outgrows_caches)
{
    const TsNode *last_readers[TS_MAX_NODES];
    int turns[TS_MAX_NODES] = {0};
    for (int stage = 0; stage < pass->stages.count; stage++)
        for (int index = 0; index < ts_node_input_count(pass->stages.at[stage]); index++)
            last_readers[pass->stages.at[stage]->inputs[index]->id] = pass->stages.at[stage];

    TsStatus status = TS_OK;
    for (int stage = 0; status == TS_OK && stage < pass->stages.count; stage++) {
        const TsNode *node = pass->stages.at[stage];
        TsView *view = &views->of[node->id];
        if (node->home == TS_HOME_TILE) {
            if (!ts_view_allocate(view, worker->arena, worker->backend->memory, view->rect.x))
                return TS_NO_MEMORY;
            turns[node->id] = worker->arena->taken;
        }
        status = run_node(worker, node, views, output_outgrows_caches && !turns[node->id]);
        for (int index = 0; index < ts_node_input_count(node); index++) {
            int input = node->inputs[index]->id;
            if (turns[input] && last_readers[input] == node)
                ts_arena_give_back(worker->arena, turns[input]);
        }
    }
    return status;
}
