#include "gpu/stages/box/box.h"

#include "gpu/launchers/window_sums.h"
#include "gpu/method.h"

enum { WARP = 32, FEWEST_COLUMNS = 1024, COLUMNS_PER_HALO = 4, SUM_BYTES = 4 * sizeof(uint32_t) };

static TsStatus sum_bands(TsWorker *worker, TsBoxArguments *arguments)
{
    if (arguments->stage.reach_y < TS_BOX_BAND)
        return TS_OK;
    TsRect input = ts_stage_input_rect(&arguments->stage, arguments->tile.output.rect);
    int first = ts_round_down(input.x, 4);
    TsRect quads = {first / 4, 0, ts_ceil_div(input.x + input.width - first, 4),
                    input.height / TS_BOX_BAND};
    arguments->bands = (TsPlanes){.rect = quads, .count = 4};
    if (!ts_planes_allocate(&arguments->bands, worker, SUM_BYTES))
        return TS_NO_MEMORY;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_box_bands, quads, 1, 1), arguments);
}

static TsStatus box_of_integers(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    int lead = (int)ts_round_up(stage->reach_x + 1, TS_GPU_COLUMN_GROUP), halo = 2 * lead;
    int widest = ts_min(ts_max(COLUMNS_PER_HALO * halo, FEWEST_COLUMNS), 4 * TS_BOX_MOST_THREADS);
    int strips = ts_blocks_across(rect, widest - halo);
    int columns = (int)ts_round_up(ts_blocks_across(rect, strips), TS_GPU_COLUMN_GROUP);
    int threads = (int)ts_round_up((columns + halo) / 4, WARP);

    TsBoxArguments arguments = {*stage, *tile, .lead = lead, .columns = columns};
    TsLaunch launch = {KERNEL_box, .grid = {strips, ts_ceil_div(rect.height, TS_BOX_BAND)},
                       .block = {threads},
                       .shared_bytes = (size_t)(4 * threads + threads / WARP) * SUM_BYTES};
    TsStatus status = sum_bands(worker, &arguments);
    return status == TS_OK ? ts_gpu_launch(worker, launch, &arguments) : status;
}

static TsStatus box_of_floats(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    static const TsWindowAxis rows_to_box = {KERNEL_float_runs, KERNEL_store_box, sizeof(float)};
    TsWindowArguments arguments = {
        .sums = {.rect = tile->output.rect, .count = tile->input.format.channels},
        .layer = {*stage, *tile},
    };
    TsStatus status = ts_gpu_split(worker, stage, tile, &arguments.terms);
    if (status != TS_OK)
        return status;
    return ts_sum_windows(worker, ts_float_columns, rows_to_box,
                          (TsSize){stage->reach_x, stage->reach_y}, arguments);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return (tile->input.format.sample == TS_F32 ? box_of_floats : box_of_integers)(worker, stage,
                                                                                   tile);
}

static double scratch_bytes(const TsStage *stage)
{
    return ts_plane_bytes(stage) * (stage->input_format.sample == TS_F32 ? 2 : 0.125);
}

const TsGpuMethod ts_gpu_box = {run, .scratch_bytes = scratch_bytes};
