/* Sums of bytes fit 16 bits, which doubles the lanes. A vector is masked into its even and its odd
 * samples, each is filtered along the row as it arrives, and down the columns from a ring. */
#include "cpu_fallback/stages/gradient/bytes.h"

#include "cpu_fallback/rows/opaque.h"

enum { MOST_TAPS = 2 * TS_MAX_GRADIENT_REACH + 1, PHASES = 2, PREFETCH_ROWS = 2 };

/* What the ring keeps of one vector of input. */
typedef struct {
    TsShorts sums[PHASES], differences[PHASES];
} Filtered;

typedef struct {
    TsShorts smooth[TS_MAX_GRADIENT_REACH + 1], difference[TS_MAX_GRADIENT_REACH + 1];
    TsUints alpha_bits;
    float gain, offset; /* in codes, with the half that rounds */
    ptrdiff_t channels;
    Filtered *ring[MOST_TAPS]; /* the newest row is last */
} Work;

bool ts_gradient_suits_bytes(const TsStage *stage, TsFormat input)
{
    const TsGradient *gradient = &stage->gradient;
    float smooth_sum = -gradient->smooth[0], difference_sum = 0;
    for (int k = 0; k <= stage->reach_x; k++) {
        if (fmodf(gradient->smooth[k], 1) != 0 || fmodf(gradient->difference[k], 1) != 0)
            return false;
        smooth_sum += 2 * fabsf(gradient->smooth[k]);
        difference_sum += fabsf(gradient->difference[k]);
    }
    return input.sample == TS_U8 && stage->load.transfer == TS_TRANSFER_NONE &&
           stage->store.pattern == TS_STORE_OFFSET && gradient->component <= TS_GRADIENT_Y &&
           smooth_sum * difference_sum * UINT8_MAX <= INT16_MAX;
}

/* taps[k] is the pixel k after the centre. */
TS_SPECIALISED TsShorts smooth(const Work *work, int reach, const TsShorts *taps)
{
    TsShorts sum = work->smooth[0] * taps[0];
    for (int k = 1; k <= reach; k++)
        sum += work->smooth[k] * (taps[k] + taps[-k]);
    return sum;
}

TS_SPECIALISED TsShorts difference(const Work *work, int reach, const TsShorts *taps)
{
    TsShorts sum = {0};
    for (int k = 1; k <= reach; k++)
        sum += work->difference[k] * (taps[k] - taps[-k]);
    return sum;
}

/* The even or odd lanes. */
TS_SPECIALISED TsFloats half_of(TsShorts values, bool odd)
{
    return ts_to_floats((TsInts)((TsUints)values << (odd ? 0 : 16)) >> 16);
}

TS_SPECIALISED TsUints codes_of(const Work *work, TsGradientComponent shown, TsShorts gx,
                                TsShorts gy, bool odd)
{
    TsFloats x = half_of(gx, odd), y = half_of(gy, odd);
    TsFloats value = shown == TS_GRADIENT_X   ? x
                     : shown == TS_GRADIENT_Y ? y
                                              : ts_sqrt(x * x + y * y);
    value = ts_greater(value * work->gain + work->offset, ts_splat(0));
    return (TsUints)ts_truncate(ts_lesser(value, ts_splat(UINT8_MAX))) << (odd ? 16 : 0);
}

TS_SPECIALISED TsUints filter_vector(const Work *work, int reach, TsGradientComponent shown,
                                     const uint8_t *input, ptrdiff_t index)
{
    int newest = 2 * reach;
    TsUints result = work->alpha_bits;
#pragma GCC unroll 2
    for (int phase = 0; phase < PHASES; phase++) {
        TsShorts taps[MOST_TAPS], sums[MOST_TAPS], differences[MOST_TAPS];
        for (int k = 0; k <= newest; k++) {
            TsWords bytes = (TsWords)ts_load(input + (k - reach) * work->channels);
            taps[k] = (TsShorts)(phase ? bytes >> 8 : bytes & UINT8_MAX);
            sums[k] = work->ring[k][index].sums[phase];
            differences[k] = work->ring[k][index].differences[phase];
        }
        Filtered *kept = &work->ring[newest][index];
        if (shown != TS_GRADIENT_X)
            kept->sums[phase] = sums[newest] = smooth(work, reach, taps + reach);
        if (shown != TS_GRADIENT_Y)
            kept->differences[phase] = differences[newest] = difference(work, reach, taps + reach);
        TsShorts gx = smooth(work, reach, differences + reach);
        TsShorts gy = difference(work, reach, sums + reach);
        result |= (codes_of(work, shown, gx, gy, false) | codes_of(work, shown, gx, gy, true))
                  << 8 * phase;
    }
    return result;
}

TS_SPECIALISED void filter_row(Work work, int reach, TsGradientComponent shown, const TsTile *tile,
                               const uint8_t *in, uint8_t *out)
{
    ptrdiff_t bytes = (ptrdiff_t)ts_view_row_bytes(&tile->output);
    ptrdiff_t in_ahead = PREFETCH_ROWS * tile->input.stride, out_ahead = tile->output.stride;
    for (ptrdiff_t done = 0, index = 0; done < bytes; done += TS_VECTOR_BYTES, index++) {
        __builtin_prefetch(in + done + in_ahead);
        __builtin_prefetch(out + done + out_ahead);
        ts_store_some(out + done, (TsFloats)filter_vector(&work, reach, shown, in + done, index),
                      bytes - done);
    }
}

TS_SPECIALISED void filter_by_component(const Work *work, int reach, TsGradientComponent shown,
                                        const TsTile *tile, const uint8_t *in, uint8_t *out)
{
    if (shown == TS_GRADIENT_X)
        filter_row(*work, reach, TS_GRADIENT_X, tile, in, out);
    else if (shown == TS_GRADIENT_Y)
        filter_row(*work, reach, TS_GRADIENT_Y, tile, in, out);
    else
        filter_row(*work, reach, TS_GRADIENT_MAGNITUDE, tile, in, out);
}

static Work work_for(const TsStage *stage, int channels)
{
    static const uint32_t alpha_bits[] = {[2] = 0xff00ff00, [4] = 0xff000000};
    const TsGradient *gradient = &stage->gradient;
    float share = gradient->component == TS_GRADIENT_MAGNITUDE ? 1 : 0.5f;
    Work work = {
        .alpha_bits = (TsUints){0} + alpha_bits[channels],
        .gain = share * gradient->gain / gradient->divisor,
        .offset = stage->store.offset * UINT8_MAX + 0.5f,
        .channels = channels,
    };
    for (int k = 0; k <= stage->reach_x; k++) {
        work.smooth[k] += (int16_t)gradient->smooth[k];
        work.difference[k] += (int16_t)gradient->difference[k];
    }
    return work;
}

/* The rows that only fill the ring write to the first output row, before its own turn. */
TsStatus ts_gradient_of_bytes(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                              int *rows_done)
{
    TsRect rect = tile->output.rect;
    int reach = stage->reach_x, taps = 2 * reach + 1, row = 1 - taps;
    size_t pitch = ts_view_row_bytes(&tile->output) / TS_VECTOR_BYTES + 1;
    Filtered *ring = ts_arena_take(worker->arena, &ts_heap, taps * pitch * sizeof *ring);
    if (!ring)
        return TS_NO_MEMORY;
    memset(ring, 0, taps * pitch * sizeof *ring);

    Work work = work_for(stage, tile->input.format.channels);
    for (; row < rect.height && ts_row_is_opaque(stage, tile, rect.y + row + reach); row++) {
        for (int k = 0; k < MOST_TAPS; k++)
            work.ring[k] = ring + (row + taps + k) % taps * pitch;
        const uint8_t *in = ts_view_at(&tile->input, rect.x, rect.y + row + reach);
        uint8_t *out = ts_view_at(&tile->output, rect.x, rect.y + ts_max(row, 0));
        if (reach == 1)
            filter_by_component(&work, 1, stage->gradient.component, tile, in, out);
        else
            filter_by_component(&work, TS_MAX_GRADIENT_REACH, stage->gradient.component, tile, in,
                                out);
    }
    *rows_done = ts_max(row, 0);
    return TS_OK;
}
