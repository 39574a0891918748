/* Columns are merged in whole vectors. So are rows, with a lane for each of TS_LANES rows. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/splines.h"

/* Summaries and their weights. Where that is 0 the rest is finite. */
typedef struct {
    TsFloats weight, mean, variance, third, fourth;
} Groups;

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsRect input;
    int channels, vectors; /* of an input row */
    float *loaded;
    Groups *ring; /* the latest input rows, as many as there are taps */
    int next_y;
    Groups *columns; /* one for each of the input's */
} Work;

/* Moments are taken about the mean, which costs a second loop, so that no offset drowns them. */
TS_SPECIALISED Groups merged(const Groups *const *taps, ptrdiff_t at, const float *weights,
                             int count, bool of_pixels)
{
    Groups all = {0};
    for (int k = 0; k < count; k++) {
        TsFloats weight = weights[k] * taps[k][at].weight;
        all.weight += weight;
        all.mean += weight * taps[k][at].mean;
    }
    TsFloats scale = ts_keep(all.weight > 1e-30f, 1 / all.weight);
    all.mean *= scale;
    for (int k = 0; k < count; k++) {
        const Groups *part = &taps[k][at];
        TsFloats weight = weights[k] * part->weight, d = part->mean - all.mean, d2 = d * d;
        if (of_pixels) {
            weight *= d2;
            all.variance += weight;
            all.third += weight * d;
            all.fourth += weight * d2;
        } else {
            all.variance += weight * (part->variance + d2);
            all.third += weight * (part->third + d * (3 * part->variance + d2));
            all.fourth +=
                weight * (part->fourth + 4 * d * part->third + d2 * (6 * part->variance + d2));
        }
    }
    return (Groups){all.weight, all.mean, all.variance * scale, all.third * scale,
                    all.fourth * scale};
}

TS_SPECIALISED TsFloats channel_of(const float *pixels, int channels, int channel)
{
    TsFloats values = {0};
#pragma GCC unroll 16
    for (int lane = 0; lane < TS_LANES; lane++)
        values[lane] = pixels[lane * channels + channel];
    return values;
}

TS_SPECIALISED void sort_row(const float *pixels, int channels, int vectors, Groups *row)
{
    for (Groups *to = row; to < row + vectors; to++, pixels += (ptrdiff_t)TS_LANES * channels) {
        TsFloats mean = channel_of(pixels, channels, 0);
        TsFloats weight = channels == 2 ? channel_of(pixels, 2, 1) : ts_splat(1);
        TsInts counts = (ts_abs(mean) <= TS_LARGEST_SUMMARISED) & (weight > 0);
        to->weight = ts_keep(counts, ts_lesser(weight, ts_splat(1)));
        to->mean = ts_keep(counts, mean);
        if (channels == 4) {
            to->variance = channel_of(pixels, 4, 1);
            to->third = channel_of(pixels, 4, 2);
            to->fourth = channel_of(pixels, 4, 3);
        }
    }
}

static Groups *ring_row(const Work *work, int y)
{
    int slot = (y - work->input.y) % work->stage->resample.y.tap_count;
    return work->ring + (ptrdiff_t)slot * work->vectors;
}

static void load_rows_above(Work *work, int end)
{
    for (; work->next_y < end; work->next_y++) {
        Groups *row = ring_row(work, work->next_y);
        ts_load_row(work->stage->load, &work->tile->input, work->input.x, work->next_y,
                    work->input.width, work->loaded);
        if (work->channels == 1)
            sort_row(work->loaded, 1, work->vectors, row);
        else if (work->channels == 2)
            sort_row(work->loaded, 2, work->vectors, row);
        else
            sort_row(work->loaded, 4, work->vectors, row);
    }
}

static void put_in_lane(Groups *columns, int lane, const Groups *groups)
{
    for (int column = 0; column < TS_LANES; column++) {
        columns[column].weight[lane] = groups->weight[column];
        columns[column].mean[lane] = groups->mean[column];
        columns[column].variance[lane] = groups->variance[column];
        columns[column].third[lane] = groups->third[column];
        columns[column].fourth[lane] = groups->fourth[column];
    }
}

static void merge_columns(Work *work, int y, int lane)
{
    float weights[TS_MAX_RESAMPLE_TAPS];
    const Groups *rows[TS_MAX_RESAMPLE_TAPS];
    TsResampleAxis axis = work->stage->resample.y;
    int first = ts_spline_weights(axis, y, weights);
    load_rows_above(work, first + axis.tap_count);
    for (int k = 0; k < axis.tap_count; k++)
        rows[k] = ring_row(work, first + k);
    for (ptrdiff_t at = 0; at < work->vectors; at++) {
        Groups groups = work->channels < 4 ? merged(rows, at, weights, axis.tap_count, true)
                                           : merged(rows, at, weights, axis.tap_count, false);
        put_in_lane(work->columns + at * TS_LANES, lane, &groups);
    }
}

static void merge_rows(const Work *work, int top, int height)
{
    const TsView *output = &work->tile->output;
    TsResampleAxis axis = work->stage->resample.x;
    const Groups *columns[TS_MAX_RESAMPLE_TAPS];
    for (int k = 0; k < axis.tap_count; k++)
        columns[k] = work->columns + k;
    for (int x = output->rect.x; x < output->rect.x + output->rect.width; x++) {
        float weights[TS_MAX_RESAMPLE_TAPS];
        int first = ts_spline_weights(axis, x, weights);
        Groups all = merged(columns, first - work->input.x, weights, axis.tap_count, false);
        all.mean = ts_select(all.weight >= TS_LEAST_COVERAGE, all.mean, ts_splat(NAN));
        for (int lane = 0; lane < height; lane++)
            *(TsSummary *)ts_view_at(output, x, top + lane) =
                (TsSummary){all.mean[lane], all.variance[lane], all.third[lane], all.fourth[lane]};
    }
}

static Groups *take_groups(TsWorker *worker, size_t count)
{
    return ts_arena_take(worker->arena, &ts_heap, count * sizeof(Groups));
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect, input = ts_stage_input_rect(stage, rect);
    Work work = {
        stage,
        tile,
        input,
        ts_working_channels(stage->load, tile->input.format),
        ts_ceil_div(input.width, TS_LANES),
        .next_y = input.y,
    };
    work.loaded = ts_take_rows(worker, input.width * work.channels, 1);
    work.ring = take_groups(worker, (size_t)work.vectors * stage->resample.y.tap_count);
    work.columns = take_groups(worker, (size_t)work.vectors * TS_LANES);
    if (!work.loaded || !work.ring || !work.columns)
        return TS_NO_MEMORY;
    for (int top = rect.y; top < rect.y + rect.height; top += TS_LANES) {
        int height = ts_min(rect.y + rect.height - top, TS_LANES);
        for (int lane = 0; lane < height; lane++)
            merge_columns(&work, top + lane, lane);
        merge_rows(&work, top, height);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return ts_resample_step(stage->resample.x) * ts_resample_step(stage->resample.y);
}

static TsSize tile_size(const TsStage *stage)
{
    (void)stage;
    return (TsSize){128, 128};
}

TS_CPU_METHOD(summarise) = {run, cost, tile_size};
