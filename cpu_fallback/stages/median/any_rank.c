/* The sliding network, made to sort whole windows. */
#include "cpu_fallback/stages/median/any_rank.h"

#include "cpu_fallback/stages/median/runs.h"

#include "core/stages/median_network.h"

enum { MOST_AREA = TS_MAX_NETWORK_SIDE * TS_MAX_NETWORK_SIDE };

/* Returns the number of gaps. */
TS_SPECIALISED Lanes load_row(const Column *column, ptrdiff_t y, Lanes *row, int radius,
                              TsSample sample)
{
    const uint8_t *pixel = column->input.data + y * column->input.stride;
    ptrdiff_t pixel_bytes = (ptrdiff_t)column->input.format.channels * ts_sample_bytes(sample);
    Lanes gaps = {0};
    __builtin_prefetch(pixel + column->offset + 128);
    TS_UNROLLED
    for (int dx = 0; dx <= 2 * radius; dx++)
        row[dx] = counted_keys(column, pixel + dx * pixel_bytes, &gaps, sample);
    return gaps;
}

TS_SPECIALISED void filter_column(const Column *column, const Ranks *ranks, int radius,
                                  TsSample sample)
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
        finish_row(column, ranks, y, (Runs){inner, network.tops[0], (int)side},
                   inner_gaps + gaps[0], sample);
        if (has_second)
            finish_row(column, ranks, y + 1, (Runs){inner, network.bottom, (int)side},
                       inner_gaps + gaps[side], sample);
    }
}

TS_SPECIALISED void filter_as(Column *column, const Ranks *ranks, TsSample sample)
{
    while (column_next(column)) {
        if (column->radius == 1)
            filter_column(column, ranks, 1, sample);
        else if (column->radius == 2)
            filter_column(column, ranks, 2, sample);
        else
            filter_column(column, ranks, 3, sample);
    }
}

bool ts_median_of_any_rank(TsMedian median, const TsView *input, const TsView *output)
{
    Ranks ranks = ranks_of(median);
    Column column = column_begin(median.radius, input, output);
    TsSample sample = input->format.sample;
    if (sample == TS_U8)
        filter_as(&column, &ranks, TS_U8);
    else if (sample == TS_U16)
        filter_as(&column, &ranks, TS_U16);
    else if (sample == TS_F32)
        filter_as(&column, &ranks, TS_F32);
    return sample <= TS_F32;
}
