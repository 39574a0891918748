/* Samples are never widened by shuffling. Instead a vector is masked into phases, each of which
 * holds every second or fourth sample with empty bits above it, where its sum can grow. Down the
 * columns, adding each row to the one before, 2 radius times over, gives Pascal's weights. */
#include "cpu_fallback/binomial.h"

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

static bool row_is_opaque(const uint8_t *row, int width, TsFormat format)
{
    int pixel_bytes = ts_pixel_bytes(format), bytes = width * pixel_bytes, done = 0;
    TsUints common = ~(TsUints){0};
    for (; done + TS_VECTOR_BYTES <= bytes; done += TS_VECTOR_BYTES)
        common &= (TsUints)ts_load(row + done);
    TsBytes bits = (TsBytes)common;
    uint8_t all = UINT8_MAX;
    for (int back = 1; back <= ts_sample_bytes(format.sample); back++) {
        for (int end = pixel_bytes; end <= TS_VECTOR_BYTES; end += pixel_bytes)
            all &= bits[end - back];
        for (int end = done + pixel_bytes; end <= bytes; end += pixel_bytes)
            all &= row[end - back];
    }
    return all == UINT8_MAX;
}

TS_SPECIALISED void filter_row(Layout layout, const TsView *input, const uint8_t *in, int bytes,
                               TsUints *history, uint8_t *out)
{
    ptrdiff_t pixel_bytes = ts_pixel_bytes(input->format), ahead = PREFETCH_ROWS * input->stride;
    int kept = 2 * layout.radius * layout.phases, done = 0;
    for (; done + TS_VECTOR_BYTES <= bytes; done += TS_VECTOR_BYTES, history += kept) {
        __builtin_prefetch(in + done + ahead);
        ts_store(out + done, (TsFloats)filter_vector(layout, in + done, pixel_bytes, history));
    }
    TsUints last = filter_vector(layout, in + done, pixel_bytes, history);
    memcpy(out + done, &last, bytes - done);
}

/* The rows that only fill the history write to the first output row, before its own turn. */
TS_SPECIALISED int filter_rows(Layout layout, const TsTile *tile, TsUints *history)
{
    TsRect rect = tile->output.rect;
    TsFormat format = tile->input.format;
    int radius = layout.radius;
    for (int row = -2 * radius; row < rect.height; row++) {
        int y = rect.y + row + radius;
        if (ts_has_alpha(format.channels) &&
            !row_is_opaque(ts_view_at(&tile->input, rect.x - radius, y), rect.width + 2 * radius,
                           format))
            return ts_max(row, 0);
        filter_row(layout, &tile->input, ts_view_at(&tile->input, rect.x, y),
                   (int)ts_view_row_bytes(&tile->output), history,
                   ts_view_at(&tile->output, rect.x, rect.y + ts_max(row, 0)));
    }
    return rect.height;
}

TS_SPECIALISED int filter_by_radius(int bits, int radius, const TsTile *tile, TsUints *history)
{
    if (radius == 1)
        return filter_rows(layout_of(bits, 1), tile, history);
    if (radius == 2)
        return filter_rows(layout_of(bits, 2), tile, history);
    return filter_rows(layout_of(bits, TS_MAX_BINOMIAL_RADIUS), tile, history);
}

TsStatus ts_binomial_opaque(TsWorker *worker, int radius, const TsTile *tile, int *rows_done)
{
    size_t bytes = (ts_view_row_bytes(&tile->output) + TS_VECTOR_BYTES) * 2 * radius * MOST_PHASES;
    /* Whatever it holds at first has left it by the first row of output. */
    TsUints *history = ts_arena_take(worker->arena, &ts_heap, bytes);
    if (!history)
        return TS_NO_MEMORY;
    *rows_done = tile->input.format.sample == TS_U8 ? filter_by_radius(8, radius, tile, history)
                                                    : filter_by_radius(16, radius, tile, history);
    return TS_OK;
}
