#include "engine/tile.h"

#include "platform/platform.h"

enum { CACHE_BYTES = 16 << 20 };

typedef struct {
    TsWorker *worker;
    const TsGrids *grids;
    const TsPass *pass;
    TsRect rect;
    TsViews on_host; /* no data for a grid that is on the device */
    bool staged[TS_MAX_OUTPUTS];
    bool outgrows_caches;
} Tile;

/* The driver copies pageable memory on one thread, so workers do better to stage it themselves. */
static bool borrow(const Tile *tile, const TsImage *image, TsView *view, size_t slack)
{
    bool suits = tile->worker->backend->staging == &ts_heap || image->pixels.pinned;
    return tile->pass->whole ? ts_image_borrow(image, view, 0)
                             : suits && ts_image_borrow(image, view, slack);
}

static bool stage(const Tile *tile, TsView *view)
{
    bool is_large = ts_view_row_bytes(view) * (size_t)view->rect.height > TS_LARGEST_STAGING;
    const TsAllocator *allocator = is_large ? &ts_heap : tile->worker->backend->staging;
    return ts_view_allocate(view, tile->worker->arena, allocator, tile->rect.x);
}

static bool place_outputs(Tile *tile)
{
    for (int index = 0; index < tile->pass->writes.count; index++) {
        const TsNode *node = tile->pass->writes.at[index];
        TsImage image = ts_grids_image(tile->grids, node);
        TsView *view = &tile->on_host.of[node->id];
        tile->staged[index] = !image.resident && !borrow(tile, &image, view, 0);
        if (tile->staged[index] && !stage(tile, view))
            return false;
        tile->outgrows_caches =
            !tile->staged[index] && view->stride * image.held.height > CACHE_BYTES;
    }
    return true;
}

static bool fetch_inputs(Tile *tile)
{
    for (int index = 0; index < tile->pass->reads.count; index++) {
        const TsNode *node = tile->pass->reads.at[index];
        TsImage image = ts_grids_image(tile->grids, node);
        TsView *view = &tile->on_host.of[node->id];
        if (image.resident || borrow(tile, &image, view, TS_ROW_SLACK))
            continue;
        if (!stage(tile, view))
            return false;
        ts_image_read(&image, node->border, view);
    }
    return true;
}

static bool allocate_on_device(const Tile *tile, TsView *view)
{
    return ts_view_allocate(view, tile->worker->arena, tile->worker->backend->memory, 0);
}

static TsStatus send_input(const Tile *tile, const TsNode *node, TsView *view)
{
    const TsDeviceCalls *calls = tile->worker->backend->device_calls;
    TsImage image = ts_grids_image(tile->grids, node);
    tile->worker->shortcuts |= image.resident ? TS_SHORTCUT_RESIDENT : 0;
    if (image.resident && ts_image_borrow(&image, view, 0))
        return TS_OK;
    if (!allocate_on_device(tile, view))
        return TS_NO_MEMORY;
    if (image.resident)
        return calls->extend(tile->worker, view, &image.pixels.memory, node->size, node->border);
    return calls->copy(tile->worker, view, &tile->on_host.of[node->id], view->rect, TS_TO_DEVICE);
}

static TsStatus deliver_output(const Tile *tile, const TsNode *node, const TsView *view)
{
    const TsDeviceCalls *calls = tile->worker->backend->device_calls;
    TsImage image = ts_grids_image(tile->grids, node);
    if (!image.resident)
        return calls->copy(tile->worker, &tile->on_host.of[node->id], view, tile->rect, TS_TO_HOST);
    return calls->copy(tile->worker, &image.pixels.memory, view, tile->rect, TS_WITHIN_DEVICE);
}

/* Kernels write past their rectangle's sides, so never straight into a grid that tiles share. */
static TsStatus queue_on_device(const Tile *tile)
{
    TsNodes reads = tile->pass->reads, writes = tile->pass->writes;
    TsViews views;
    ts_pass_lay_out(tile->pass, tile->rect, &views);
    TsStatus status = TS_OK;
    for (int index = 0; status == TS_OK && index < writes.count; index++)
        status = allocate_on_device(tile, &views.of[writes.at[index]->id]) ? TS_OK : TS_NO_MEMORY;
    for (int index = 0; status == TS_OK && index < reads.count; index++)
        status = send_input(tile, reads.at[index], &views.of[reads.at[index]->id]);
    if (status == TS_OK)
        status = ts_pass_run(tile->worker, tile->pass, &views, false);
    for (int index = 0; status == TS_OK && index < writes.count; index++)
        status = deliver_output(tile, writes.at[index], &views.of[writes.at[index]->id]);
    return status;
}

static TsStatus run_on_device(const Tile *tile)
{
    TsWorker *worker = tile->worker;
    TsStatus status = queue_on_device(tile);
    TsError first_error = worker->error;
    /* Even after a failure: nothing may still be using the tile's memory. */
    TsStatus finished = worker->backend->device_calls->wait(worker);
    if (status == TS_FAILED)
        worker->error = first_error;
    return status == TS_OK || finished == TS_FAILED ? finished : status;
}

TsStatus ts_tile_compute(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect tile,
                         double *seconds)
{
    Tile work = {worker, grids, pass, tile};
    ts_pass_lay_out(pass, tile, &work.on_host);
    if (!place_outputs(&work) || !fetch_inputs(&work))
        return TS_NO_MEMORY;

    double began = ts_now();
    TsStatus status = worker->backend->device_calls
                          ? run_on_device(&work)
                          : ts_pass_run(worker, pass, &work.on_host, work.outgrows_caches);
    if (status != TS_OK)
        return status;
    *seconds += ts_now() - began;
    for (int index = 0; index < pass->writes.count; index++) {
        TsImage image = ts_grids_image(grids, pass->writes.at[index]);
        if (work.staged[index])
            ts_image_write(&image, &work.on_host.of[pass->writes.at[index]->id]);
    }
    return TS_OK;
}

void ts_tile_reserve(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect largest)
{
    if (worker->backend->staging == &ts_heap || pass->whole)
        return;
    Tile work = {worker, grids, pass, largest};
    ts_pass_lay_out(pass, largest, &work.on_host);
    bool fits = place_outputs(&work);
    for (int index = 0; fits && index < pass->reads.count; index++) {
        const TsNode *node = pass->reads.at[index];
        fits = ts_grids_image(grids, node).resident || stage(&work, &work.on_host.of[node->id]);
    }
    ts_arena_rewind(worker->arena, 0);
}
