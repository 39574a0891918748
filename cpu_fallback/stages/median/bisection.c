/* Each bit of the result, from the top, stays set if no more keys lie below the trial than the rank
 * allows. That reads the whole window for each bit, but for a vector of windows at once, and with
 * nothing to scatter or to branch on.
 */
#include "cpu_fallback/stages/median/bisection.h"

#include "cpu_fallback/stages/median/tally.h"

enum { ROWS = TS_SPARE_KEY_ROWS };

double ts_median_bisection_cost(TsMedian median, TsSample sample)
{
    if (sample > TS_U16 || median.radius < 1 || median.radius > TS_MOST_COUNTED_RADIUS)
        return INFINITY;
    return (sample == TS_U8 ? 5.2 : 13) * (ts_median_area(median) + 8) /
           ts_max(TS_VECTOR_BYTES, 32);
}

/* One load serves the windows from `first` to before `end`. */
TS_SPECIALISED void count_key(Lanes *counts, const uint8_t *at, const Lanes *limits, int first,
                              int end, TsSample sample)
{
    Lanes values = (Lanes)ts_load_once(at);
#pragma GCC unroll 4
    for (int row = first; row < end; row++)
        counts[row] = count_if_below(counts[row], values, limits[row], sample);
}

TS_SPECIALISED void count_line(Lanes *counts, const uint8_t *at, ptrdiff_t stride, int length,
                               const Lanes *limits, TsSample sample)
{
#pragma GCC unroll 4
    for (int row = 1; row < ROWS; row++, at += stride)
        count_key(counts, at, limits, 0, row, sample);
    for (int shared = length - (ROWS - 1); shared > 0; shared--, at += stride)
        count_key(counts, at, limits, 0, ROWS, sample);
#pragma GCC unroll 4
    for (int row = 1; row < ROWS; row++, at += stride)
        count_key(counts, at, limits, row, ROWS, sample);
}

/* For ROWS windows, each below the last: how many of their keys lie below their limits. */
TS_SPECIALISED void tally_below(const TsKeys *keys, const uint8_t *corner, const Lanes *limits,
                                Tally *tallies, TsSample sample)
{
    ptrdiff_t stride = keys->stride;
    int side = keys->side, x = 0;
#pragma GCC unroll 4
    for (int row = 0; row < ROWS; row++)
        tallies[row] = (Tally){0};
    while (x < side) {
        Lanes counts[ROWS] = {0};
        for (int room = UINT8_MAX; x < side && room >= side; x++) {
            int extent = keys->extents[x];
            const uint8_t *top = corner + x * keys->pixel_bytes + (side / 2 - extent) * stride;
            count_line(counts, top, stride, 2 * extent + 1, limits, sample);
            room -= 2 * extent + 1;
        }
#pragma GCC unroll 4
        for (int row = 0; row < ROWS; row++)
            tallies[row] = tally_add(tallies[row], counts[row]);
    }
}

TS_SPECIALISED void filter_rows(const TsKeys *keys, const Column *column, ptrdiff_t y,
                                TsSample sample)
{
    ptrdiff_t corner = y * keys->stride + column->offset;
    Tally gaps[ROWS] = {0}, ranks[ROWS], below[ROWS];
    Lanes results[ROWS] = {0}, trials[ROWS];
    if (keys->has_gaps)
        tally_below(keys, keys->gaps + corner, results, gaps, sample);

    int top_bit = 8 * ts_sample_bytes(sample) - 1;
    Lanes varying = lanes_splat(keys->varying_bits, sample);
    Lanes least = lanes_splat(1 << top_bit, sample);
    Lanes start = ((Lanes)ts_load(keys->values + corner) & ~varying) | (least & varying);
    for (int row = 0; row < ROWS; row++) {
        ranks[row] = ranks_with(keys, gaps[row]);
        results[row] = start;
    }
    for (int place = top_bit; place >= 0; place--) {
        if (!(keys->varying_bits >> place & 1))
            continue;
        Lanes bit = lanes_splat(1 << place, sample);
#pragma GCC unroll 4
        for (int row = 0; row < ROWS; row++)
            trials[row] = results[row] ^ bit;
        tally_below(keys, keys->values + corner, trials, below, sample);
#pragma GCC unroll 4
        for (int row = 0; row < ROWS; row++)
            results[row] ^= bit & ~exceeds(below[row], ranks[row]);
    }

    for (int row = 0; row < ROWS && y + row < column->output.rect.height; row++)
        store_result(keys, column, y + row, results[row], gaps[row], sample);
}

TS_SPECIALISED void filter_as(const TsPatch *patch, const TsKeys *keys, TsSample sample)
{
    Column column = column_begin(patch->median.radius, &patch->input, &patch->output);
    while (column_next(&column))
        for (ptrdiff_t y = 0; y < column.output.rect.height; y += ROWS)
            filter_rows(keys, &column, y, sample);
}

void ts_median_by_bisection(const TsPatch *patch, const TsKeys *keys)
{
    if (patch->input.format.sample == TS_U8)
        filter_as(patch, keys, TS_U8);
    else
        filter_as(patch, keys, TS_U16);
}
