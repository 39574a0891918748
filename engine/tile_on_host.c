#include "engine/tile.h"

#include "platform/platform.h"

enum { CACHE_BYTES = 16 << 20 };

typedef struct {
    TsWorker *worker;
    const TsGrids *grids;
    const TsPass *pass;
    TsRect rect;
    TsViews views;
    bool staged[TS_MAX_OUTPUTS];
    bool outgrows_caches;
} Tile;

static bool stage(const Tile *tile, TsView *view)
{
    return ts_view_allocate(view, tile->worker->arena, &ts_heap, tile->rect.x);
}

static bool place_outputs(Tile *tile)
{
    for (int index = 0; index < tile->pass->writes.count; index++) {
        const TsNode *node = tile->pass->writes.at[index];
        TsImage image = ts_grids_image(tile->grids, node);
        TsView *view = &tile->views.of[node->id];
        tile->staged[index] = !ts_image_borrow(&image, view, 0);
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
        TsView *view = &tile->views.of[node->id];
        if (ts_image_borrow(&image, view, tile->pass->whole ? 0 : TS_ROW_SLACK))
            continue;
        if (!stage(tile, view))
            return false;
        ts_image_read(&image, node->border, view);
    }
    return true;
}

TsStatus ts_tile_on_host(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect tile,
                         double *seconds)
{
    Tile work = {worker, grids, pass, tile};
    ts_pass_lay_out(pass, tile, &work.views);
    if (!place_outputs(&work) || !fetch_inputs(&work))
        return TS_NO_MEMORY;

    double began = ts_now();
    TsStatus status = ts_pass_run(worker, pass, &work.views, work.outgrows_caches);
    if (status != TS_OK)
        return status;
    *seconds += ts_now() - began;
    for (int index = 0; index < pass->writes.count; index++) {
        TsImage image = ts_grids_image(grids, pass->writes.at[index]);
        if (work.staged[index])
            ts_image_write(&image, &work.views.of[pass->writes.at[index]->id]);
    }
    return TS_OK;
}
