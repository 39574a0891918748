#include "gpu/kernels/box.h"

#include "gpu/planes.h"
#include "gpu/stages.h"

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
    return ts_gpu_launch(worker, ts_launch_over("box", "box_bands", quads, 1, 1), arguments);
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
    arguments.tile.input = ts_view_crop(&tile->input, ts_stage_input_rect(stage, rect));
    TsLaunch launch = {"box", "box", .grid = {strips, ts_ceil_div(rect.height, TS_BOX_BAND)},
                       .block = {threads},
                       .shared_bytes = (size_t)(4 * threads + threads / WARP) * SUM_BYTES};
    TsStatus status = sum_bands(worker, &arguments);
    return status == TS_OK ? ts_gpu_launch(worker, launch, &arguments) : status;
}

TsStatus ts_gpu_box(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return tile->input.format.sample == TS_F32 ? ts_gpu_box_of_floats(worker, stage, tile)
                                               : box_of_integers(worker, stage, tile);
}

TsStatus ts_gpu_bin(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return ts_gpu_launch(worker, ts_launch_over("box", "bin", tile->output.rect, 4, 1),
                         &(TsStageArguments){*stage, *tile});
}
