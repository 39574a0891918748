/* Samples are never widened by shuffling. Instead a vector is masked into phases, each of which
 * holds every second or fourth sample with empty bits above it, where its sum can grow. Down the
 * columns, adding each row to the one before, 2 radius times over, gives Pascal's weights. */
#include "cpu_fallback/stages/binomial/opaque.h"

#include "cpu_fallback/rows/opaque.h"

enum { MOST_PHASES = 4, PREFETCH_ROWS = 2 };

typedef struct {
    int radius, bits, phases;
    uint32_t ones; /* the lowest bit of each sample of phase 0 */
} Layout;

TS_SPECIALISED Layout layout_of(int bits, int radius)
{
    bool two_sums_a_lane = bits + 4 * radius <= 16;
    return (Layout){radius, bits, two_sums_a_lane ? 2 : 32 / bits, two_sums_a_lane ? 0x10001 : 1};
}

/* One vector of output, from the newest row of its input and the `history` of those above. */
TS_SPECIALISED TsUints filter_vector(Layout layout, const uint8_t *input, ptrdiff_t pixel_bytes,
                                     TsUints *history)
{
    static const uint32_t pascal[][TS_MAX_BINOMIAL_RADIUS + 1] = {
        {1}, {2, 1}, {6, 4, 1}, {20, 15, 6, 1}};
    uint32_t mask = layout.ones * ((1U << layout.bits) - 1);
    TsUints result = {0};
#pragma GCC unroll 4
    for (int phase = 0; phase < layout.phases; phase++) {
        int shift = phase * layout.bits;
        TsUints sum = pascal[layout.radius][0] * ((TsUints)ts_load(input) >> shift & mask);
        for (int k = 1; k <= layout.radius; k++)
            sum += pascal[layout.radius][k] *
                   (((TsUints)ts_load(input - k * pixel_bytes) >> shift & mask) +
                    ((TsUints)ts_load(input + k * pixel_bytes) >> shift & mask));
        for (int k = 0; k < 2 * layout.radius; k++, history++) {
            TsUints above = *history;
            *history = sum;
            sum += above;
        }
        sum += layout.ones << (4 * layout.radius - 1);
        result |= (sum >> 4 * layout.radius & mask) << shift;
    }
    return result;
}

TS_SPECIALISED void filter_row(Layout layout, const TsTile *tile, const uint8_t *in,
                               TsUints *history, uint8_t *out)
{
    ptrdiff_t pixel_bytes = ts_pixel_bytes(tile->input.format);
    ptrdiff_t bytes = (ptrdiff_t)ts_view_row_bytes(&tile->output);
    ptrdiff_t in_ahead = PREFETCH_ROWS * tile->input.stride,
              out_ahead = PREFETCH_ROWS * tile->output.stride;
    int kept = 2 * layout.radius * layout.phases;
    for (ptrdiff_t done = 0; done < bytes; done += TS_VECTOR_BYTES, history += kept) {
        __builtin_prefetch(in + done + in_ahead);
        __builtin_prefetch(out + done + out_ahead);
        ts_store_some(out + done, (TsFloats)filter_vector(layout, in + done, pixel_bytes, history),
                      bytes - done);
    }
}

TS_SPECIALISED void filter_by_radius(int bits, int radius, const TsTile *tile, const uint8_t *in,
                                     TsUints *history, uint8_t *out)
{
    if (radius == 1)
        filter_row(layout_of(bits, 1), tile, in, history, out);
    else if (radius == 2)
        filter_row(layout_of(bits, 2), tile, in, history, out);
    else
        filter_row(layout_of(bits, TS_MAX_BINOMIAL_RADIUS), tile, in, history, out);
}

/* The rows that only fill the history write to the first output row, before its own turn. */
TsStatus ts_binomial_opaque(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                            int *rows_done)
{
    TsRect rect = tile->output.rect;
    int radius = stage->reach_x, row = -2 * radius;
    size_t bytes = (ts_view_row_bytes(&tile->output) + TS_VECTOR_BYTES) * 2 * radius * MOST_PHASES;
    /* Whatever it holds at first has left it by the first row of output. */
    TsUints *history = ts_arena_take(worker->arena, &ts_heap, bytes);
    if (!history)
        return TS_NO_MEMORY;

    for (; row < rect.height && ts_row_is_opaque(stage, tile, rect.y + row + radius); row++) {
        const uint8_t *in = ts_view_at(&tile->input, rect.x, rect.y + row + radius);
        uint8_t *out = ts_view_at(&tile->output, rect.x, rect.y + ts_max(row, 0));
        if (tile->input.format.sample == TS_U8)
            filter_by_radius(8, radius, tile, in, history, out);
        else
            filter_by_radius(16, radius, tile, in, history, out);
    }
    *rows_done = ts_max(row, 0);
    return TS_OK;
}
