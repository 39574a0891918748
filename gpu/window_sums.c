/* The box filter on floats, and the guided filter: see kernels/window_sums.h. */
#include "gpu/kernels/window_sums.h"

#include "gpu/planes.h"
#include "gpu/stages.h"

typedef struct {
    const char *runs_kernel, *windows_kernel;
    size_t sum_bytes;
} Pass;

static const Pass float_columns = {"float_runs", "float_windows", sizeof(float)};
static const Pass moment_columns = {"moment_runs", "moment_windows", sizeof(double)};
static const Pass rows_to_box = {"float_runs", "finish_box", sizeof(float)};
static const Pass rows_to_lines = {"double_runs", "fit_lines", sizeof(double)};
static const Pass rows_to_colour = {"float_runs", "apply_lines", sizeof(float)};

static TsRect transposed(TsRect rect)
{
    return (TsRect){rect.y, rect.x, rect.height, rect.width};
}

static TsStatus sum_runs(TsWorker *worker, Pass pass, TsWindowArguments *arguments)
{
    TsRect sums = arguments->sums.rect;
    int runs = (2 * arguments->radius + 1) / TS_WINDOW_RUN;
    if (runs < 2)
        return TS_OK;
    arguments->runs = (TsPlanes){
        .rect = {sums.y, 0, sums.height, ts_blocks_across(sums, TS_WINDOW_RUN) + runs - 1},
        .count = arguments->sums.count};
    if (!ts_planes_allocate(&arguments->runs, worker, pass.sum_bytes))
        return TS_NO_MEMORY;
    return ts_gpu_launch(worker,
                         ts_launch_over("window_sums", pass.runs_kernel, arguments->runs.rect, 1,
                                        arguments->runs.count),
                         arguments);
}

static TsStatus run_pass(TsWorker *worker, Pass pass, TsWindowArguments *arguments)
{
    TsRect rect = arguments->sums.rect;
    int planes = arguments->sums.count;
    TsLaunch launch = {
        "window_sums",
        pass.windows_kernel,
        .grid = {ts_blocks_across(transposed(rect), TS_WINDOW_SQUARE),
                 ts_blocks_across(rect, TS_WINDOW_SQUARE)},
        .block = {TS_WINDOW_SQUARE, TS_WINDOW_SQUARE / TS_WINDOW_RUN, planes},
        .shared_bytes = pass.sum_bytes * planes * TS_WINDOW_SQUARE * (TS_WINDOW_SQUARE + 1),
    };
    TsStatus status = sum_runs(worker, pass, arguments);
    return status == TS_OK ? ts_gpu_launch(worker, launch, arguments) : status;
}

/* Sums `arguments.terms` over the windows around the pixels of `arguments.sums`. */
static TsStatus sum_windows(TsWorker *worker, Pass columns, Pass rows, TsSize radius,
                            TsWindowArguments arguments)
{
    int mark = worker->arena->taken;
    TsPlanes sums = arguments.sums;
    arguments.sums.rect = transposed(ts_rect_grow(sums.rect, radius.width, 0));
    arguments.radius = radius.height;
    if (!ts_planes_allocate(&arguments.sums, worker, columns.sum_bytes))
        return TS_NO_MEMORY;
    TsStatus status = run_pass(worker, columns, &arguments);

    arguments.terms = arguments.sums;
    arguments.sums = sums;
    arguments.radius = radius.width;
    if (status == TS_OK)
        status = run_pass(worker, rows, &arguments);
    ts_arena_rewind(worker->arena, mark);
    return status;
}

TsStatus ts_gpu_box_of_floats(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsWindowArguments arguments = {
        .sums = {.rect = tile->output.rect, .count = tile->input.format.channels},
        .layer = {*stage, *tile},
    };
    TsStatus status = ts_gpu_split(worker, stage, tile, &arguments.terms);
    if (status != TS_OK)
        return status;
    return sum_windows(worker, float_columns, rows_to_box, (TsSize){stage->reach_x, stage->reach_y},
                       arguments);
}

static TsStatus guide_channel(TsWorker *worker, const TsChannelArguments *layer, int channel,
                              TsPlanes lines)
{
    TsSize radius = {layer->stage.guided.radius, layer->stage.guided.radius};
    TsWindowArguments arguments = {layer->channels, .sums = lines, .layer = *layer,
                                   .channel = channel};
    TsStatus status = sum_windows(worker, moment_columns, rows_to_lines, radius, arguments);
    if (status != TS_OK)
        return status;
    arguments.terms = lines;
    arguments.sums.rect = layer->tile.output.rect;
    return sum_windows(worker, float_columns, rows_to_colour, radius, arguments);
}

TsStatus ts_gpu_guided(TsWorker *worker, const TsStage *stage, const TsTile *tile)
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
