#include "engine/tile.h"

#include "engine/link.h"
#include "platform/platform.h"

typedef struct {
    TsLink link;
    const TsGrids *grids;
    TsViews views;
} Tile;

static TsStatus allocate(TsWorker *worker, TsView *view)
{
    return ts_view_allocate(view, worker->arena, worker->backend->memory, 0) ? TS_OK : TS_NO_MEMORY;
}

/* Kernels write past their rectangle's sides, where another tile's pixels may be. */
static bool is_written_in_place(const TsImage *image, const TsView *view)
{
    return image->resident && image->held.width == view->rect.width;
}

static TsStatus place_output(Tile *tile, const TsNode *node)
{
    TsImage image = ts_grids_image_on_device(tile->grids, node);
    TsView *view = &tile->views.of[node->id];
    if (is_written_in_place(&image, view) && ts_image_borrow(&image, view, 0))
        return TS_OK;
    return allocate(tile->link.worker, view);
}

static TsStatus fetch_input(Tile *tile, const TsNode *node)
{
    TsWorker *worker = tile->link.worker;
    TsImage image = ts_grids_image_on_device(tile->grids, node);
    TsView *view = &tile->views.of[node->id];
    worker->shortcuts |= image.resident && node->home != TS_HOME_INPUT ? TS_SHORTCUT_RESIDENT : 0;
    if (image.resident && ts_image_borrow(&image, view, 0))
        return TS_OK;
    if (allocate(worker, view) != TS_OK)
        return TS_NO_MEMORY;
    if (!image.resident)
        return ts_link_send(&tile->link, &image, node->border, view);
    return worker->backend->device_calls->extend(worker, view, &image.pixels.memory, node->size,
                                                 node->border);
}

static TsStatus store_output(Tile *tile, const TsNode *node)
{
    TsWorker *worker = tile->link.worker;
    TsImage image = ts_grids_image_on_device(tile->grids, node);
    const TsView *view = &tile->views.of[node->id];
    if (!image.resident)
        return ts_link_receive(&tile->link, &image, view);
    if (is_written_in_place(&image, view))
        return TS_OK;
    return worker->backend->device_calls->copy(worker, &image.pixels.memory, view, view->rect,
                                               TS_WITHIN_DEVICE);
}

static TsStatus for_each(Tile *tile, TsNodes nodes, TsStatus (*step)(Tile *, const TsNode *))
{
    TsStatus status = TS_OK;
    for (int index = 0; status == TS_OK && index < nodes.count; index++)
        status = step(tile, nodes.at[index]);
    return status;
}

static TsStatus finish(TsLink *link, TsStatus status, double began, double *seconds)
{
    status = ts_link_finish(link, status);
    if (status == TS_OK)
        *seconds += ts_now() - began - link->host_seconds;
    return status;
}

TsStatus ts_tile_on_device(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect tile,
                           double *seconds)
{
    double began = ts_now();
    Tile work = {{worker}, grids};
    ts_pass_lay_out(pass, tile, &work.views);
    TsStatus status = for_each(&work, pass->writes, place_output);
    if (status == TS_OK)
        status = for_each(&work, pass->reads, fetch_input);
    if (status == TS_OK)
        status = ts_pass_run(worker, pass, &work.views, false);
    if (status == TS_OK)
        status = for_each(&work, pass->writes, store_output);
    return finish(&work.link, status, began, seconds);
}

TsStatus ts_tile_carry(TsWorker *worker, const TsGrids *grids, const TsNode *node, TsRect tile,
                       double *seconds)
{
    double began = ts_now();
    TsLink link = {worker};
    TsImage on_host = ts_grids_image(grids, node), mirror = ts_grids_image_on_device(grids, node);
    TsView view = ts_view_crop(&mirror.pixels.memory, tile);
    TsStatus status = node->home == TS_HOME_INPUT
                          ? ts_link_send(&link, &on_host, node->border, &view)
                          : ts_link_receive(&link, &on_host, &view);
    worker->shortcuts |= TS_SHORTCUT_MIRRORED;
    return finish(&link, status, began, seconds);
}
