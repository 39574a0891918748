/* TS_STAGE_MEDIAN: cuts the tile into patches, and gives each the fastest method that serves. */
#include <string.h>

#include "cpu_fallback/method.h"
#include "cpu_fallback/stages/median/any_rank.h"
#include "cpu_fallback/stages/median/bisection.h"
#include "cpu_fallback/stages/median/choice.h"
#include "cpu_fallback/stages/median/circle.h"
#include "cpu_fallback/stages/median/exchanges.h"
#include "cpu_fallback/stages/median/network.h"
#include "cpu_fallback/stages/median/patch.h"
#include "cpu_fallback/stages/median/pivots.h"
#include "cpu_fallback/stages/median/ranking.h"
#include "cpu_fallback/stages/median/resolve.h"
#include "cpu_fallback/stages/median/square.h"
#include "cpu_fallback/stages/median/threshold.h"
#include "cpu_fallback/stages/median/tracking.h"

/* Fills the output if all windows are alike, as in opaque alpha and the clear parts of a layer. */
TS_SPECIALISED bool fill_if_flat_as(TsView input, TsView output, int channel, TsSample sample)
{
    TsFormat format = {sample, input.format.channels};
    bool counts = ts_median_counts(input.data, format, channel);
    uint64_t bits = ts_median_of_nothing(input.data, format, channel);
    for (int y = 0; y < input.rect.height; y++) {
        const uint8_t *pixel = input.data + y * input.stride;
        for (int x = 0; x < input.rect.width; x++, pixel += ts_pixel_bytes(format))
            if (ts_median_counts(pixel, format, channel) != counts ||
                ts_median_of_nothing(pixel, format, channel) != bits)
                return false;
    }
    for (int y = 0; y < output.rect.height; y++) {
        uint8_t *pixel = output.data + y * output.stride;
        for (int x = 0; x < output.rect.width; x++, pixel += ts_pixel_bytes(format))
            ts_set_sample_bits(pixel, sample, channel, bits);
    }
    return true;
}

static bool fill_if_flat(const TsPatch *patch)
{
    TsSample sample = patch->input.format.sample;
    return sample == TS_U8 ? fill_if_flat_as(patch->input, patch->output, patch->channel, TS_U8)
                           : fill_if_flat_as(patch->input, patch->output, patch->channel, sample);
}

TS_SPECIALISED void bytes_to_codes_as(const TsPatch *patch, int channels)
{
    TsFormat format = {TS_U8, channels};
    int channel = patch->channel, width = patch->input.rect.width;
    for (int y = 0; y < patch->input.rect.height; y++) {
        const uint8_t *restrict pixel = patch->input.data + y * patch->input.stride;
        uint16_t *restrict codes = patch->codes + y * patch->code_stride;
        for (int x = 0; x < width; x++, pixel += channels) {
            uint16_t code = pixel[channel];
            codes[x] = ts_median_hidden(pixel, format, channel) ? TS_MEDIAN_UNCOUNTED : code;
        }
    }
}

static void bytes_to_codes(const TsPatch *patch)
{
    int channels = patch->input.format.channels;
    if (channels == 4)
        bytes_to_codes_as(patch, 4);
    else if (channels == 3)
        bytes_to_codes_as(patch, 3);
    else
        bytes_to_codes_as(patch, channels);
}

/* TS_MEDIAN_UNCOUNTED wraps round to the 0 that is wanted. */
static void picks_to_bytes(const TsPatch *patch)
{
    const TsView output = patch->output;
    const TsPick *pick = patch->picks;
    for (int y = 0; y < output.rect.height; y++) {
        uint8_t *sample = output.data + y * output.stride + patch->channel;
        for (int x = 0; x < output.rect.width; x++, sample += output.format.channels)
            *sample = (uint8_t)pick++->code;
    }
}

static TsStatus pick(const TsPatch *patch)
{
    return patch->median.circle ? ts_median_pick_circle(patch) : ts_median_pick_square(patch);
}

static TsStatus filter_bytes(const TsPatch *patch)
{
    bytes_to_codes(patch);
    TsStatus status = pick(patch);
    if (status == TS_OK)
        picks_to_bytes(patch);
    return status;
}

static TsStatus filter_deep_samples(const TsPatch *patch)
{
    TsRanking ranking;
    TsStatus status = ts_median_sort(patch, TS_MEDIAN_CODES, &ranking);
    if (status == TS_OK)
        status = pick(patch);
    return status == TS_OK ? ts_median_resolve(patch, &ranking) : status;
}

static TsStatus filter_channel(TsPatch *patch, TsMedianWay way)
{
    if (fill_if_flat(patch))
        return TS_OK;
    TsRect input = patch->input.rect;
    patch->code_stride = input.width + TS_CODE_SLACK;
    size_t code_bytes = (size_t)(patch->code_stride * input.height) * sizeof *patch->codes;
    patch->codes = ts_patch_take(patch, code_bytes);
    patch->picks = ts_patch_take(patch, (size_t)ts_rect_area(patch->output.rect) * sizeof(TsPick));
    if (!patch->codes || !patch->picks)
        return TS_NO_MEMORY;
    memset(patch->codes, 0, code_bytes);
    if (way == TS_BY_PIVOTS) {
        bool finished = false;
        TsStatus status = ts_median_by_pivots(patch, &finished);
        if (status != TS_OK || finished)
            return status;
    }
    return patch->input.format.sample == TS_U8 ? filter_bytes(patch) : filter_deep_samples(patch);
}

static TsStatus filter_by_channels(TsPatch *patch, TsMedianWay way)
{
    TsArena *arena = patch->worker->arena;
    TsStatus status = TS_OK;
    for (; patch->channel < patch->input.format.channels && status == TS_OK; patch->channel++) {
        int mark = arena->taken;
        status = ts_patch_keep_going(patch, 0) ? filter_channel(patch, way) : TS_CANCELLED;
        ts_arena_rewind(arena, mark);
        patch->done += patch->share;
    }
    return status;
}

/* Each is slower than the one before, and serves more. */
static void filter_by_sorting(const TsPatch *patch, TsMedianWay way)
{
    TsMedian median = patch->median;
    const TsView *input = &patch->input, *output = &patch->output;
    patch->worker->shortcuts |= TS_SHORTCUT_NETWORK;
    if (ts_median_has_network(median) && ts_median_by_network(median.radius, input, output))
        return;
    if (way != TS_BY_NETWORK || !ts_median_of_any_rank(median, input, output))
        ts_median_by_exchanges(median, input, output);
}

static TsStatus filter_by_counting(const TsPatch *patch, TsMedianWay way)
{
    int mark = patch->worker->arena->taken;
    TsKeys keys;
    if (!ts_median_make_keys(patch, &keys))
        return TS_NO_MEMORY;
    (way == TS_BY_TRACKING ? ts_median_by_tracking : ts_median_by_bisection)(patch, &keys);
    patch->worker->shortcuts |=
        way == TS_BY_TRACKING ? TS_SHORTCUT_TRACKING : TS_SHORTCUT_BISECTION;
    ts_arena_rewind(patch->worker->arena, mark);
    return TS_OK;
}

static TsStatus filter_patch(TsPatch *patch, TsMedianWay way)
{
    if (way >= TS_BY_PIVOTS)
        return filter_by_channels(patch, way);
    if (way >= TS_BY_BISECTION)
        return filter_by_counting(patch, way);
    filter_by_sorting(patch, way);
    return TS_OK;
}

/* Where part `index` of `count` near-equal parts of a length starts. */
static int part_start(int length, int index, int count)
{
    return (int)((int64_t)length * index / count);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect all = tile->output.rect;
    TsFormat format = tile->input.format;
    TsMedianChoice choice = ts_median_choose(stage->median, format.sample);
    TsSize most = choice.patch;
    int columns = ts_ceil_div(all.width, most.width), rows = ts_ceil_div(all.height, most.height);
    TsStatus status = TS_OK;
    for (int index = 0; index < columns * rows && status == TS_OK; index++) {
        int column = index % columns, row = index / columns;
        int x = part_start(all.width, column, columns), y = part_start(all.height, row, rows);
        TsRect rect = {all.x + x, all.y + y, part_start(all.width, column + 1, columns) - x,
                       part_start(all.height, row + 1, rows) - y};
        TsPatch patch = {
            .worker = worker,
            .done = (double)index / (columns * rows),
            .share = 1.0 / (columns * rows * format.channels),
            .median = stage->median,
            .input = ts_view_crop(&tile->input, ts_stage_input_rect(stage, rect)),
            .output = ts_view_crop(&tile->output, rect),
        };
        status = filter_patch(&patch, choice.way);
    }
    if (status == TS_OK && stage->median.threshold > 0)
        ts_median_restore_near(stage->median, &tile->input, &tile->output);
    return status;
}

static double cost(const TsStage *stage)
{
    return ts_median_choose(stage->median, stage->input_format.sample).cost;
}

static TsSize tile_size(const TsStage *stage)
{
    if (ts_median_choose(stage->median, stage->input_format.sample).way < TS_BY_PIVOTS)
        return (TsSize){1024, 128};
    int side = ts_median_patch_side(stage->median, TS_U8);
    return (TsSize){side, side};
}

TS_CPU_METHOD(median) = {run, cost, tile_size, .keeps_denormals = true};
