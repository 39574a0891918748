/* One vector's width of a patch, for the methods that work on interleaved samples. Keys order like
 * the samples, and the greatest fills the gaps, which are the samples that do not count.
 */
#pragma once

#include "core/stages/median.h"
#include "cpu_fallback/rows/lanes.h"

typedef struct {
    TsView input, output;
    int radius;
    ptrdiff_t offset; /* in bytes from the start of a row */
    Lanes colours;    /* the lanes that alpha hides */
} Column;

/* It starts before the first. */
static inline Column column_begin(int radius, const TsView *input, const TsView *output)
{
    return (Column){*input, *output, radius, .offset = -TS_VECTOR_BYTES};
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

TS_SPECIALISED Lanes keys_of(Lanes samples, Lanes is_gap, TsSample sample)
{
    return (lanes_reorder(samples, sample) & ~is_gap) | (greatest_key(sample) & is_gap);
}

/* Turns keys of 8 or 16 bits into signed ones, which every instruction set compares, and back. */
TS_SPECIALISED Lanes switch_sign(Lanes keys, TsSample sample)
{
    return keys ^ lanes_splat(1 << (8 * ts_sample_bytes(sample) - 1), sample);
}

/* The result of a window that has only gaps. */
TS_SPECIALISED Lanes column_centre_key(const Column *column, ptrdiff_t y, TsSample sample)
{
    const uint8_t *centre = column->input.data + (y + column->radius) * column->input.stride +
                            (ptrdiff_t)column->radius * ts_pixel_bytes(column->input.format);
    return lanes_reorder(
        (Lanes)ts_load(centre + column->offset) & ~column_hidden(column, centre, sample), sample);
}

TS_SPECIALISED void column_store(const Column *column, ptrdiff_t y, Lanes keys, TsSample sample)
{
    uint8_t *to = column->output.data + y * column->output.stride + column->offset;
    __builtin_prefetch(to + 128, 1);
    ts_store_some(to, (TsFloats)lanes_reorder(keys, sample),
                  (ptrdiff_t)ts_view_row_bytes(&column->output) - column->offset);
}
