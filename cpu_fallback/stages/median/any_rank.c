/* The network sorts whole windows, in which the greatest key fills the gaps: the samples that do
 * not count. Lanes with as many gaps want the same rank, and are picked together. */
#include "cpu_fallback/stages/median/any_rank.h"

#include "cpu_fallback/rows/lanes.h"

#include "core/stages/median_network.h"

enum { MOST_AREA = TS_MAX_NETWORK_SIDE * TS_MAX_NETWORK_SIDE };

/* One vector's width of the patch. */
typedef struct {
    TsView input, output;
    ptrdiff_t offset;         /* in bytes from the start of a row */
    Lanes colours;            /* the lanes that alpha hides */
    int ranks[MOST_AREA + 1]; /* by the number of gaps */
} Column;

TS_SPECIALISED Lanes greatest_key(TsSample sample)
{
    int bytes = ts_sample_bytes(sample);
    return lanes_splat(bytes == 4 ? INT32_MAX : INT64_MAX, sample);
}

/* `pixel` is where the row would start if the column were its first. */
TS_SPECIALISED Lanes hidden(const Column *column, const uint8_t *pixel, TsSample sample)
{
    TsFormat format = {sample, column->input.format.channels};
    if (!ts_has_alpha(format.channels))
        return (Lanes){0};
    if (sample != TS_F64)
        return lanes_clear((Lanes)ts_load(pixel + column->offset), format) & column->colours;
    TsLongs alphas;
    for (int lane = 0; lane < TS_VECTOR_BYTES / 8; lane++)
        alphas[lane] = (int64_t)ts_sample_bits(
            pixel, sample, ((int)column->offset / 8 + lane) | (format.channels - 1));
    return lanes_equal(lanes_size((Lanes)alphas, sample), (Lanes){0}, sample) & column->colours;
}

/* Returns the number of gaps. */
TS_SPECIALISED Lanes load_row(const Column *column, ptrdiff_t y, Lanes *row, int radius,
                              TsSample sample)
{
    const uint8_t *pixel = column->input.data + y * column->input.stride;
    Lanes gaps = {0};
    __builtin_prefetch(pixel + column->offset + 128);
    TS_UNROLLED
    for (int dx = 0; dx <= 2 * radius; dx++) {
        Lanes samples = (Lanes)ts_load_once(pixel + column->offset);
        Lanes is_gap = hidden(column, pixel, sample) | lanes_are_nan(samples, sample);
        row[dx] = (lanes_reorder(samples, sample) & ~is_gap) | (greatest_key(sample) & is_gap);
        gaps += is_gap & lanes_splat(1, sample);
        pixel += (ptrdiff_t)column->input.format.channels * ts_sample_bytes(sample);
    }
    return gaps;
}

/* `inner` has `side` least keys before it, and as many greatest ones after it. */
TS_SPECIALISED Lanes of_rank(const Lanes *inner, const Lanes *row, int rank, int side,
                             TsSample sample)
{
    Lanes key = inner[rank];
    TS_UNROLLED
    for (int index = 0; index < side; index++)
        key = lanes_min(key, lanes_max(inner[rank - 1 - index], row[index], sample), sample);
    return key;
}

/* The low byte of the first sample in the mask. */
static inline int first_in(Lanes values, Lanes mask)
{
    int lane = __builtin_ctz(ts_lane_bits(mask != 0));
    return (int)((uint32_t)values[lane] >> __builtin_ctz(mask[lane]) & UINT8_MAX);
}

TS_SPECIALISED void finish(const Column *column, ptrdiff_t y, const Lanes *inner, const Lanes *row,
                           Lanes gaps, int radius, TsSample sample)
{
    int side = 2 * radius + 1;
    Lanes result = of_rank(inner, row, column->ranks[0], side, sample);
    for (Lanes left = ~lanes_equal(gaps, (Lanes){0}, sample); ts_any(left != 0);) {
        int count = first_in(gaps, left);
        Lanes alike = lanes_equal(gaps, lanes_splat(count, sample), sample), key;
        if (count < side * side) {
            key = of_rank(inner, row, column->ranks[count], side, sample);
        } else {
            const uint8_t *centre = column->input.data + (y + radius) * column->input.stride +
                                    (ptrdiff_t)radius * ts_pixel_bytes(column->input.format);
            key = lanes_reorder(
                (Lanes)ts_load(centre + column->offset) & ~hidden(column, centre, sample), sample);
        }
        result ^= (result ^ key) & alike;
        left &= ~alike;
    }
    uint8_t *to = column->output.data + y * column->output.stride + column->offset;
    __builtin_prefetch(to + 128, 1);
    ts_store_some(to, (TsFloats)lanes_reorder(result, sample),
                  (ptrdiff_t)ts_view_row_bytes(&column->output) - column->offset);
}

TS_SPECIALISED void filter_column(const Column *column, int radius, TsSample sample)
{
    ptrdiff_t side = 2 * radius + 1, height = column->output.rect.height;
    Lanes padded[TS_MAX_NETWORK_SIDE + MOST_AREA], *inner = padded + side;
    for (int index = 0; index < side; index++) {
        padded[index] = ~greatest_key(sample);
        inner[side * (side - 1) + index] = greatest_key(sample);
    }
    TsNetwork network = {0};
    Lanes gaps[TS_MAX_NETWORK_SIDE + 1] = {0}; /* of the last side + 1 rows */
    for (ptrdiff_t y = 1 - side; y < height; y += 2) {
        Lanes upper[TS_MAX_NETWORK_SIDE], lower[TS_MAX_NETWORK_SIDE];
        bool has_second = y + 1 < height;
        ts_network_copy(gaps, gaps + 2, 2 * radius);
        gaps[side - 1] = load_row(column, y + side - 1, upper, radius, sample);
        gaps[side] = load_row(column, y + side - 1 + has_second, lower, radius, sample);
        ts_network_push(&network, upper, lower, radius, sample);
        if (y < 0)
            continue;
        Lanes sorted[MOST_AREA], inner_gaps = {0};
        ts_network_merge_inner(&network, sorted, radius, sample);
        ts_network_copy(inner, sorted, (int)(side * (side - 1)));
        TS_UNROLLED
        for (int row = 1; row < side; row++)
            inner_gaps += gaps[row];
        finish(column, y, inner, network.tops[0], inner_gaps + gaps[0], radius, sample);
        if (has_second)
            finish(column, y + 1, inner, network.bottom, inner_gaps + gaps[side], radius, sample);
    }
}

TS_SPECIALISED void filter_as(Column *column, int radius, TsSample sample)
{
    ptrdiff_t row_bytes = (ptrdiff_t)ts_view_row_bytes(&column->output);
    for (; column->offset < row_bytes; column->offset += TS_VECTOR_BYTES) {
        column->colours = ~lanes_of_alpha(column->input.format, column->offset);
        if (radius == 1)
            filter_column(column, 1, sample);
        else if (radius == 2)
            filter_column(column, 2, sample);
        else
            filter_column(column, 3, sample);
    }
}

void ts_median_of_any_rank(TsMedian median, const TsView *input, const TsView *output)
{
    Column column = {*input, *output};
    int side = 2 * median.radius + 1;
    for (int gaps = 0; gaps < side * side; gaps++)
        column.ranks[gaps] = ts_median_rank(median, side * side - gaps);
    TsSample sample = input->format.sample;
    if (sample == TS_U8)
        filter_as(&column, median.radius, TS_U8);
    else if (sample == TS_U16)
        filter_as(&column, median.radius, TS_U16);
    else if (sample == TS_F32)
        filter_as(&column, median.radius, TS_F32);
    else if (sample == TS_U32)
        filter_as(&column, median.radius, TS_U32);
    else
        filter_as(&column, median.radius, TS_F64);
}
