#include "gpu/launchers/window_sums.h"
#include "gpu/method.h"

static const TsWindowAxis moment_columns = {KERNEL_moment_runs, KERNEL_moment_windows,
                                            2 * sizeof(float)};
static const TsWindowAxis rows_to_lines = {KERNEL_wide_runs, KERNEL_fit_lines, 2 * sizeof(float)};
static const TsWindowAxis rows_to_colour = {KERNEL_float_runs, KERNEL_apply_lines, sizeof(float)};

static TsStatus guide_channel(TsWorker *worker, const TsChannelArguments *layer, int channel,
                              TsPlanes lines)
{
    TsSize radius = {layer->stage.guided.radius, layer->stage.guided.radius};
    TsWindowArguments arguments = {layer->channels, .sums = lines, .layer = *layer,
                                   .channel = channel};
    TsStatus status = ts_sum_windows(worker, moment_columns, rows_to_lines, radius, arguments);
    if (status != TS_OK)
        return status;
    arguments.terms = lines;
    arguments.sums.rect = layer->tile.output.rect;
    return ts_sum_windows(worker, ts_float_columns, rows_to_colour, radius, arguments);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int radius = stage->guided.radius, channels = tile->input.format.channels;
    TsPlanes lines = {.rect = ts_rect_grow(tile->output.rect, radius, radius),
                      .count = 2 + ts_has_alpha(channels)};
    if (!ts_planes_allocate(&lines, worker, sizeof(float)))
        return TS_NO_MEMORY;

    TsChannelArguments layer = {*stage, *tile};
    TsStatus status = ts_gpu_split(worker, stage, tile, &layer.channels);
    for (int channel = 0; status == TS_OK && channel < ts_colour_channels(channels); channel++)
        status = guide_channel(worker, &layer, channel, lines);
    return status == TS_OK ? ts_gpu_merge(worker, stage, tile, layer.channels) : status;
}

static double picoseconds(const TsStage *stage)
{
    (void)stage;
    return 70;
}

static double scratch_bytes(const TsStage *stage)
{
    return ts_plane_bytes(stage) + 10 * sizeof(float);
}

const TsGpuMethod ts_gpu_guided = {run, picoseconds, scratch_bytes, ts_always_heavy};
