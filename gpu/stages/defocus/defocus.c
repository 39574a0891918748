#include "gpu/stages/defocus/defocus.h"

#include "gpu/launchers/planes.h"
#include "gpu/method.h"

static bool take(TsWorker *worker, TsPlanes *planes, TsRect rect, int count, int floats)
{
    *planes = (TsPlanes){.rect = rect, .count = count};
    return ts_planes_allocate(planes, worker, sizeof(float) * (size_t)floats);
}

static TsStatus launch(TsWorker *worker, TsGpuKernel kernel, TsRect rect,
                       const TsDefocusArguments *arguments)
{
    return ts_gpu_launch(worker, ts_launch_over(kernel, rect, 1, 1), arguments);
}

/* Once for all slices. The planes are read one element at a time, so they may start anywhere. */
static bool allocate(TsWorker *worker, TsDefocusArguments *arguments)
{
    const TsDefocus *defocus = &arguments->stage.defocus;
    TsRect output = arguments->tile.output.rect, veil = {0, 0, 1, 1}, cells = veil;
    int values = 1 + defocus->slices[defocus->slice_count - 1].sees_behind;
    for (int index = 0; index < defocus->slice_count; index++) {
        const TsSlice *slice = &defocus->slices[index];
        TsRect own = ts_cells_around(output, slice->shift);
        veil = slice->shift ? ts_rect_union(veil, (TsRect){0, 0, own.width, own.height}) : veil;
        own = ts_rect_grow(own, slice->reach, slice->reach);
        cells = ts_rect_union(cells, (TsRect){0, 0, own.width, own.height});
    }
    return take(worker, &arguments->picture, output, 1, 4) &&
           take(worker, &arguments->trust, output, 1, 1) &&
           take(worker, &arguments->cells.values, cells, values, 4) &&
           take(worker, &arguments->cells.apertures, cells, 1, 2) &&
           take(worker, &arguments->cells.behind, cells, 1, 1) &&
           take(worker, &arguments->veil.values, veil, values, 4) &&
           take(worker, &arguments->veil.covers, veil, 1, 2);
}

static TsStatus lay_slice(TsWorker *worker, TsDefocusArguments *arguments, TsSlice slice)
{
    TsRect output = arguments->tile.output.rect, veil = ts_cells_around(output, slice.shift);
    TsRect around = ts_rect_grow(veil, slice.reach, slice.reach);
    TsCells *cells = &arguments->cells;
    arguments->slice = slice;
    arguments->veil.values.rect = arguments->veil.covers.rect = veil;
    cells->values.rect = cells->apertures.rect = cells->behind.rect = around;
    TsStatus status = launch(worker, KERNEL_defocus_cells, around, arguments);
    if (status == TS_OK)
        status = launch(worker, KERNEL_defocus_gather, veil, arguments);
    return status == TS_OK && slice.shift ? launch(worker, KERNEL_defocus_lay, output, arguments)
                                          : status;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsDefocus *defocus = &stage->defocus;
    TsDefocusArguments arguments = {*stage, *tile};
    if (!allocate(worker, &arguments))
        return TS_NO_MEMORY;
    const void *taps = NULL;
    TsStatus status = ts_gpu_upload(worker, defocus->taps,
                                    sizeof(TsApertureTap) * (size_t)defocus->tap_count, &taps);
    arguments.stage.defocus.taps = taps;
    if (status == TS_OK)
        status = ts_gpu_split(worker, stage, tile, &arguments.channels);
    for (int index = 0; status == TS_OK && index < defocus->slice_count; index++)
        status = lay_slice(worker, &arguments, defocus->slices[index]);
    if (status != TS_OK)
        return status;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_defocus_store, tile->output.rect, 4, 1),
                         &arguments);
}

static double picoseconds(const TsStage *stage)
{
    return 40 + 6 * ts_min(stage->reach_x, 16);
}

/* The cells and the veil are no larger than the output, which is small beside a wide halo. */
static double scratch_bytes(const TsStage *stage)
{
    return ts_plane_bytes(stage) + (stage->reach_x > 100 ? 32 : 64);
}

const TsGpuMethod ts_gpu_defocus = {run, picoseconds, scratch_bytes, ts_always_heavy};
