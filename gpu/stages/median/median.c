/* Launches the median: one network kernel for small squares, and for all else a chain of kernels
 * on as many patches at a time as memory allows. */
#include "gpu/stages/median/median.h"
#include "gpu/launchers/planes.h"
#include "gpu/method.h"

enum {
    MOST_BATCH_BYTES = 320 << 20,
    BLOCKS_A_MULTIPROCESSOR = 6, /* whose histograms fit its shared memory */
    /* Of the histogram of one window in one launch. This keeps launches to some milliseconds. */
    MOST_UPDATES = 1 << 19,
};

#define BY_RADIUS(bits)                                                                            \
    {KERNEL_median_##bits##_bit_radius_1, KERNEL_median_##bits##_bit_radius_2,                     \
     KERNEL_median_##bits##_bit_radius_3}

static const TsGpuKernel networks[TS_F32 + 1][TS_MAX_NETWORK_RADIUS] = {
    [TS_U8] = BY_RADIUS(8), [TS_U16] = BY_RADIUS(16), [TS_F32] = BY_RADIUS(32)};

static TsStatus filter_by_network(TsWorker *worker, int radius, const TsTile *tile)
{
    /* Starts in the padding if need be, so that threads write aligned words. */
    TsRect rect = tile->output.rect;
    for (; (uintptr_t)ts_view_at(&tile->output, rect.x, rect.y) % sizeof(uint32_t); rect.x--)
        rect.width++;
    TsMedianViews views = {ts_view_crop(&tile->input, ts_rect_grow(rect, radius, radius)),
                           ts_view_crop(&tile->output, rect)};
    worker->shortcuts |= TS_SHORTCUT_NETWORK;
    TsLaunch launch = {
        networks[views.input.format.sample][radius - 1],
        .grid = {ts_ceil_div((int)ts_view_row_bytes(&views.output), 4 * TS_NETWORK_WORDS),
                 ts_ceil_div(rect.height, TS_NETWORK_ROWS)},
        .block = {TS_NETWORK_WORDS},
    };
    return ts_gpu_launch(worker, launch, &views);
}

static TsMedianBatch lay_out(TsMedian median, const TsTile *tile)
{
    TsRect all = tile->output.rect;
    int side = ts_median_patch_side(median, tile->input.format.sample), halo = 2 * median.radius;
    TsMedianBatch batch = {tile->input, tile->output, median};
    batch.width =
        (int)ts_round_up(ts_ceil_div(all.width, ts_ceil_div(all.width, side)), TS_MEDIAN_STRIP);
    batch.height = ts_ceil_div(all.height, ts_ceil_div(all.height, side));
    batch.columns = ts_ceil_div(all.width, batch.width);
    batch.code_stride = (int)ts_round_up(batch.width + halo, TS_MEDIAN_CODES_A_LOAD);
    batch.plane_size =
        (int)ts_round_up((size_t)batch.code_stride * (batch.height + halo), TS_MEDIAN_SORT_CHUNK);
    return batch;
}

static bool needs_sorting(const TsMedianBatch *batch)
{
    return batch->input.format.sample != TS_U8;
}

static bool take_memory(TsWorker *worker, TsMedianBatch *batch, int patches)
{
    size_t planes = (size_t)patches * batch->input.format.channels, sorted = needs_sorting(batch);
    size_t codes = planes * batch->plane_size * sizeof *batch->codes;
    size_t picks = planes * ts_median_plane_picks(batch) * sizeof *batch->picks;
    size_t items = sorted * planes * batch->plane_size * sizeof *batch->items;
    size_t starts =
        sorted * planes * (ts_median_chunks(batch) + 1) * TS_MEDIAN_DIGITS * sizeof *batch->starts;
    size_t bytes = codes + picks + 2 * items + starts + planes * sizeof *batch->varies;
    if (patches > 1 && bytes > MOST_BATCH_BYTES)
        return false;
    uint8_t *next = ts_gpu_take(worker, bytes);
    if (!next)
        return false;
    batch->codes = (uint16_t *)next;
    batch->picks = (TsMedianPick *)(next += codes);
    batch->items = (TsMedianItem *)(next += picks);
    batch->spare = (TsMedianItem *)(next += items);
    batch->starts = (uint32_t *)(next += items);
    batch->varies = (int *)(next + starts);
    return true;
}

/* Runs a kernel with at least `threads` threads on each of `count` patches or planes. */
static TsStatus launch_each(TsWorker *worker, TsGpuKernel kernel, size_t threads, int count,
                            const TsMedianBatch *batch)
{
    TsLaunch launch = {kernel, .grid = {ts_ceil_div((int)threads, TS_MEDIAN_THREADS), count},
                       .block = {TS_MEDIAN_THREADS}};
    return ts_gpu_launch(worker, launch, batch);
}

/* An even number of digits leaves the items where they began. */
static TsStatus sort_into_codes(TsWorker *worker, TsMedianBatch batch, int planes)
{
    size_t threads = (size_t)ts_median_chunks(&batch) * TS_MEDIAN_THREADS;
    int bits = 8 * ts_sample_bytes(batch.input.format.sample);
    for (batch.shift = 0; batch.shift < bits; batch.shift += TS_MEDIAN_DIGIT_BITS) {
        TsStatus status = launch_each(worker, KERNEL_count_digits, threads, planes, &batch);
        if (status == TS_OK)
            status = launch_each(worker, KERNEL_place_digits, 1, planes, &batch);
        if (status == TS_OK)
            status = launch_each(worker, KERNEL_move_items, threads, planes, &batch);
        if (status != TS_OK)
            return status;
        TsMedianItem *sorted = batch.spare;
        batch.spare = batch.items;
        batch.items = sorted;
    }
    return launch_each(worker, KERNEL_assign_codes, batch.plane_size, planes, &batch);
}

/* `done` is the share of the tile that earlier batches hold. */
static TsStatus pick_codes(TsWorker *worker, TsMedianBatch batch, int planes, double done)
{
    int radius = batch.median.radius, strips = planes * batch.width / TS_MEDIAN_STRIP;
    int updates_a_row = batch.median.circle ? 4 * radius + 2 : 2 * TS_MEDIAN_STRIP + radius / 8;
    int wave = BLOCKS_A_MULTIPROCESSOR * ts_gpu_card(worker)->multiprocessors;
    /* Each run begins by filling its histograms, so runs are cut only to keep the GPU busy. */
    int runs = ts_max(ts_min(2 * wave / strips, batch.height / ts_max(radius, TS_MEDIAN_STRIP)),
                      ts_ceil_div(batch.height * updates_a_row, MOST_UPDATES));
    batch.run = ts_ceil_div(batch.height, runs);
    int blocks = strips * ts_ceil_div(batch.height, batch.run);
    int at_once = wave * ts_max(MOST_UPDATES / ((batch.run + radius) * updates_a_row), 1);
    int circle_warps = ts_min(1 + 2 * radius / TS_MEDIAN_STRIP, TS_MEDIAN_CIRCLE_WARPS);

    TsStatus status = TS_OK;
    for (; batch.first_block < blocks && status == TS_OK; batch.first_block += at_once) {
        TsLaunch launch = {batch.median.circle ? KERNEL_pick_in_circles : KERNEL_pick_in_squares,
                           .grid = {ts_min(at_once, blocks - batch.first_block)},
                           .block = {TS_MEDIAN_STRIP, batch.median.circle ? circle_warps : 1}};
        if (batch.first_patch > 0 || batch.first_block > 0)
            status = ts_gpu_checkpoint(worker, done);
        if (status == TS_OK)
            status = ts_gpu_launch(worker, launch, &batch);
    }
    return status;
}

static TsStatus filter_batch(TsWorker *worker, const TsMedianBatch *batch, int patches, double done)
{
    int planes = patches * batch->input.format.channels;
    TsStatus status = ts_gpu_clear(worker, batch->varies, planes * sizeof *batch->varies);
    if (status == TS_OK)
        status = launch_each(worker, KERNEL_gather_samples, batch->plane_size, patches, batch);
    if (status == TS_OK && needs_sorting(batch))
        status = sort_into_codes(worker, *batch, planes);
    if (status == TS_OK)
        status = pick_codes(worker, *batch, planes, done);
    if (status == TS_OK)
        status =
            launch_each(worker, KERNEL_resolve_picks, ts_median_plane_picks(batch), patches, batch);
    return status;
}

static TsStatus filter_in_batches(TsWorker *worker, TsMedian median, const TsTile *tile)
{
    TsMedianBatch batch = lay_out(median, tile);
    int patches = batch.columns * ts_ceil_div(tile->output.rect.height, batch.height);
    int at_once = patches;
    for (; !take_memory(worker, &batch, at_once); at_once = ts_ceil_div(at_once, 2))
        if (at_once == 1)
            return TS_NO_MEMORY;

    TsStatus status = TS_OK;
    for (; batch.first_patch < patches && status == TS_OK; batch.first_patch += at_once)
        status = filter_batch(worker, &batch, ts_min(at_once, patches - batch.first_patch),
                              (double)batch.first_patch / patches);
    return status;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsMedian median = stage->median;
    TsStatus status = ts_median_has_network(median) ? filter_by_network(worker, median.radius, tile)
                                                    : filter_in_batches(worker, median, tile);
    if (status != TS_OK || median.threshold == 0)
        return status;
    TsMedianThreshold near = {tile->input, tile->output, (float)median.threshold, median.measure};
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_restore_near, tile->output.rect, 4, 1),
                         &near);
}

static bool is_heavy(const TsStage *stage)
{
    return !ts_median_has_network(stage->median);
}

static double picoseconds(const TsStage *stage)
{
    return is_heavy(stage) ? 65 + (stage->median.circle ? 4 : 0.3) * stage->median.radius : 3;
}

static double scratch_bytes(const TsStage *stage)
{
    return is_heavy(stage) * (stage->input_format.sample == TS_U8 ? 2 : 9) * ts_plane_bytes(stage);
}

const TsGpuMethod ts_gpu_median = {run, picoseconds, scratch_bytes, is_heavy};
