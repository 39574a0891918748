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

TsStatus ts_pass_run(TsWorker *worker, const TsPass *pass, const TsTile *tile,
                     const TsAllocator *planes, TsStageFunction *run_stage)
{
    TsTile step = *tile;
    for (int index = 0; index < pass->stage_count; index++) {
        const TsStage *stage = &pass->stages[index];
        TsPass rest = {.stages = stage + 1, .stage_count = pass->stage_count - index - 1};
        step.output = tile->output;
        step.output_outgrows_caches = tile->output_outgrows_caches && rest.stage_count == 0;
        if (rest.stage_count > 0) {
            step.output.rect = ts_pass_input_rect(&rest, tile->output.rect);
            step.output.format = stage->output_format;
            if (!ts_view_allocate(&step.output, worker->arena, planes, step.output.rect.x))
                return TS_NO_MEMORY;
        }
        int mark = worker->arena->taken;
        TsStatus status = run_stage(worker, stage, &step);
        ts_arena_rewind(worker->arena, mark);
        if (status != TS_OK)
            return status;
        step.input = step.output;
    }
    return TS_OK;
}
