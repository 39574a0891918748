/* A sorting network as a list, which serves any number of samples with no code of its own. */
#include "cpu_fallback/stages/median/exchanges.h"

#include "cpu_fallback/stages/median/runs.h"

enum { MOST_RADIUS = 4, MOST_EXCHANGES = 1471 }; /* which would sort 128 samples */
enum { ROWS = 4 };

typedef struct {
    ptrdiff_t offsets[TS_MOST_SORTED]; /* of the samples, from the window's corner */
    uint8_t pairs[MOST_EXCHANGES][2];
    int pair_count;
    Ranks ranks;
} Window;

double ts_median_exchanges_cost(TsMedian median, TsSample sample)
{
    if (median.radius > MOST_RADIUS)
        return INFINITY;
    double area = ts_median_area(median), depth = log2(area);
    double steps = area * (2 + depth * (depth - 1) / 4);
    return 2 * steps * ts_sample_bytes(sample) / TS_VECTOR_BYTES;
}

/* Batcher's odd-even merge sort. */
static void list_exchanges(Window *window, int count)
{
    for (int run = 1; run < count; run *= 2)
        for (int gap = run; gap > 0; gap /= 2)
            for (int low = gap % run; low + gap < count; low++) {
                bool is_lower = (low - gap % run) / gap % 2 == 0;
                if (!is_lower || low / (2 * run) != (low + gap) / (2 * run))
                    continue;
                uint8_t *pair = window->pairs[window->pair_count++];
                pair[0] = (uint8_t)low;
                pair[1] = (uint8_t)(low + gap);
            }
}

/* Several at once, so that no exchange waits for the one before it. */
TS_SPECIALISED void filter_rows(const Column *column, const Window *window, ptrdiff_t y,
                                TsSample sample)
{
    int rows = ts_min(column->output.rect.height - (int)y, ROWS), area = window->ranks.area;
    Lanes keys[ROWS][TS_MOST_SORTED], gaps[ROWS];
    for (int row = 0; row < ROWS; row++) {
        const uint8_t *corner =
            column->input.data + (y + ts_min(row, rows - 1)) * column->input.stride;
        Lanes count = {0};
        __builtin_prefetch(corner + window->offsets[area - 1] + column->offset + 128);
        for (int index = 0; index < area; index++)
            keys[row][index] =
                counted_keys(column, corner + window->offsets[index], &count, sample);
        gaps[row] = count;
    }
    for (int index = 0; index < window->pair_count; index++) {
        ptrdiff_t low = window->pairs[index][0], high = window->pairs[index][1];
        for (ptrdiff_t row = 0; row < ROWS; row++) {
            Lanes a = (Lanes)ts_load_once(&keys[row][low]),
                  b = (Lanes)ts_load_once(&keys[row][high]);
            keys[row][low] = lanes_min(a, b, sample);
            keys[row][high] = lanes_max(a, b, sample);
        }
    }
    for (int row = 0; row < rows; row++)
        finish_row(column, &window->ranks, y + row, (Runs){keys[row]}, gaps[row], sample);
}

TS_SPECIALISED void filter_as(Column *column, const Window *window, TsSample sample)
{
    while (column_next(column))
        for (int y = 0; y < column->output.rect.height; y += ROWS)
            filter_rows(column, window, y, sample);
}

void ts_median_by_exchanges(TsMedian median, const TsView *input, const TsView *output)
{
    Window window = {.ranks = ranks_of(median)};
    int radius = median.radius, area = 0;
    for (ptrdiff_t y = 0; y <= 2 * (ptrdiff_t)radius; y++) {
        int extent = ts_median_extent(median, (int)y - radius);
        for (ptrdiff_t x = radius - extent; x <= radius + extent; x++)
            window.offsets[area++] = y * input->stride + x * ts_pixel_bytes(input->format);
    }
    list_exchanges(&window, area);

    Column column = column_begin(radius, input, output);
    TsSample sample = input->format.sample;
    if (sample == TS_U8)
        filter_as(&column, &window, TS_U8);
    else if (sample == TS_U16)
        filter_as(&column, &window, TS_U16);
    else if (sample == TS_F32)
        filter_as(&column, &window, TS_F32);
    else if (sample == TS_U32)
        filter_as(&column, &window, TS_U32);
    else
        filter_as(&column, &window, TS_F64);
}
