/* One vector's width of a patch, for the methods that sort whole windows of interleaved samples.
 *
 * The greatest key fills the gaps, which are the samples that do not count. Lanes with as many gaps
 * want the same rank, and are picked together.
 */
#pragma once

#include "core/stages/median.h"
#include "cpu_fallback/rows/lanes.h"

enum { TS_MOST_SORTED = 9 * 9 };

typedef struct {
    TsView input, output;
    int radius, area;
    int ranks[TS_MOST_SORTED]; /* by the number of gaps */
    ptrdiff_t offset;          /* in bytes from the start of a row */
    Lanes colours;             /* the lanes that alpha hides */
} Column;

/* It starts before the first. */
static inline Column column_begin(TsMedian median, int area, const TsView *input,
                                  const TsView *output)
{
    Column column = {*input, *output, median.radius, area, .offset = -TS_VECTOR_BYTES};
    for (int gaps = 0; gaps < area; gaps++)
        column.ranks[gaps] = ts_median_rank(median, area - gaps);
    return column;
}

static inline bool column_next(Column *column)
{
    column->offset += TS_VECTOR_BYTES;
    column->colours = ~lanes_of_alpha(column->input.format, column->offset);
    return column->offset < (ptrdiff_t)ts_view_row_bytes(&column->output);
}

TS_SPECIALISED Lanes greatest_key(TsSample sample)
{
    return lanes_splat(ts_sample_bytes(sample) == 4 ? INT32_MAX : INT64_MAX, sample);
}

/* `pixel` is where the row would start if the column were its first. */
TS_SPECIALISED Lanes column_hidden(const Column *column, const uint8_t *pixel, TsSample sample)
{
    TsFormat format = {sample, column->input.format.channels};
    if (!ts_has_alpha(format.channels))
        return (Lanes){0};
    if (sample != TS_F64)
        return lanes_clear((Lanes)ts_load(pixel + column->offset), format) & column->colours;
    TsLongs alphas = {0};
    for (int lane = 0; lane < TS_VECTOR_BYTES / 8; lane++)
        alphas[lane] = (int64_t)ts_sample_bits(
            pixel, sample, ((int)column->offset / 8 + lane) | (format.channels - 1));
    return lanes_equal(lanes_size((Lanes)alphas, sample), (Lanes){0}, sample) & column->colours;
}

/* Adds its gaps to `gaps`. */
TS_SPECIALISED Lanes column_keys(const Column *column, const uint8_t *pixel, Lanes *gaps,
                                 TsSample sample)
{
    Lanes samples = (Lanes)ts_load_once(pixel + column->offset);
    Lanes is_gap = column_hidden(column, pixel, sample) | lanes_are_nan(samples, sample);
    *gaps += is_gap & lanes_splat(1, sample);
    return (lanes_reorder(samples, sample) & ~is_gap) | (greatest_key(sample) & is_gap);
}

/* A window, as two sorted runs. The long one has `few` least keys before it, and as many greatest
 * ones after it. */
typedef struct {
    const Lanes *long_run, *short_run;
    int few;
} Runs;

TS_SPECIALISED Lanes key_of_rank(Runs runs, int rank, TsSample sample)
{
    Lanes key = runs.long_run[rank];
#pragma GCC unroll 8
    for (int index = 0; index < runs.few; index++)
        key = lanes_min(
            key, lanes_max(runs.long_run[rank - 1 - index], runs.short_run[index], sample), sample);
    return key;
}

/* The low byte of the first sample in the mask. */
static inline int first_among(Lanes values, Lanes mask)
{
    int lane = __builtin_ctz(ts_lane_bits(mask != 0));
    return (int)((uint32_t)values[lane] >> __builtin_ctz(mask[lane]) & UINT8_MAX);
}

TS_SPECIALISED void column_finish_row(const Column *column, ptrdiff_t y, Runs runs, Lanes gaps,
                                      TsSample sample)
{
    int radius = column->radius;
    Lanes result = key_of_rank(runs, column->ranks[0], sample);
    for (Lanes left = ~lanes_equal(gaps, (Lanes){0}, sample); ts_any(left != 0);) {
        int count = first_among(gaps, left);
        Lanes alike = lanes_equal(gaps, lanes_splat(count, sample), sample), key;
        if (count < column->area) {
            key = key_of_rank(runs, column->ranks[count], sample);
        } else {
            const uint8_t *centre = column->input.data + (y + radius) * column->input.stride +
                                    (ptrdiff_t)radius * ts_pixel_bytes(column->input.format);
            key = lanes_reorder((Lanes)ts_load(centre + column->offset) &
                                    ~column_hidden(column, centre, sample),
                                sample);
        }
        result ^= (result ^ key) & alike;
        left &= ~alike;
    }
    uint8_t *to = column->output.data + y * column->output.stride + column->offset;
    __builtin_prefetch(to + 128, 1);
    ts_store_some(to, (TsFloats)lanes_reorder(result, sample),
                  (ptrdiff_t)ts_view_row_bytes(&column->output) - column->offset);
}
