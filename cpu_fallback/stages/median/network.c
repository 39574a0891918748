/* Small square medians, a vector of interleaved samples at a time. */
#include "cpu_fallback/stages/median/network.h"

/* Bytes, 16-bit words or ordered floats. */
typedef TsInts Lanes;

TS_SPECIALISED Lanes lanes_greater(Lanes a, Lanes b, TsSample sample)
{
    if (sample == TS_F32)
        return a > b;
    return sample == TS_U8 ? (Lanes)((TsBytes)a > (TsBytes)b) : (Lanes)((TsWords)a > (TsWords)b);
}

#if defined TS_X86 && TS_VECTOR_BYTES > 16
typedef long long Register __attribute__((vector_size(TS_VECTOR_BYTES)));

TS_SPECIALISED Lanes lanes_min(Lanes a, Lanes b, TsSample sample)
{
    return (Lanes)(sample == TS_U8    ? TS_X86(min_epu8)((Register)a, (Register)b)
                   : sample == TS_U16 ? TS_X86(min_epu16)((Register)a, (Register)b)
                                      : TS_X86(min_epi32)((Register)a, (Register)b));
}

TS_SPECIALISED Lanes lanes_max(Lanes a, Lanes b, TsSample sample)
{
    return (Lanes)(sample == TS_U8    ? TS_X86(max_epu8)((Register)a, (Register)b)
                   : sample == TS_U16 ? TS_X86(max_epu16)((Register)a, (Register)b)
                                      : TS_X86(max_epi32)((Register)a, (Register)b));
}
#else
/* What turns either into the other, in the lanes where they are out of order. */
TS_SPECIALISED Lanes lanes_exchange(Lanes a, Lanes b, TsSample sample)
{
    return (a ^ b) & lanes_greater(a, b, sample);
}

TS_SPECIALISED Lanes lanes_min(Lanes a, Lanes b, TsSample sample)
{
    return a ^ lanes_exchange(a, b, sample);
}

TS_SPECIALISED Lanes lanes_max(Lanes a, Lanes b, TsSample sample)
{
    return b ^ lanes_exchange(a, b, sample);
}
#endif

#include "core/stages/median_network.h"

/* ts_median_order_float, for floats. */
TS_SPECIALISED Lanes reorder(Lanes lanes, TsSample sample)
{
    return sample == TS_F32 ? lanes ^ (Lanes)((TsUints)(lanes >> 31) >> 1) : lanes;
}

TS_SPECIALISED void load_row(Lanes *row, const uint8_t *from, ptrdiff_t pixel_bytes, int radius,
                             TsSample sample)
{
    TS_UNROLLED
    for (int dx = 0; dx <= 2 * radius; dx++)
        row[dx] = reorder((Lanes)ts_load(from + dx * pixel_bytes), sample);
}

TS_SPECIALISED void filter_column(TsView input, TsView output, int radius, TsSample sample)
{
    ptrdiff_t pixel_bytes = ts_pixel_bytes(input.format), height = output.rect.height;
    const uint8_t *from = input.data;
    TsNetwork network = {0};
    for (ptrdiff_t y = -2 * (ptrdiff_t)radius; y < height; y += 2, from += 2 * input.stride) {
        Lanes upper[TS_MAX_NETWORK_SIDE], lower[TS_MAX_NETWORK_SIDE], medians[2];
        ptrdiff_t second = y + 1 < height; /* an odd last row is done twice */
        __builtin_prefetch(from + 128);
        __builtin_prefetch(from + input.stride + 128);
        load_row(upper, from, pixel_bytes, radius, sample);
        load_row(lower, from + second * input.stride, pixel_bytes, radius, sample);
        ts_network_push(&network, upper, lower, radius, sample);
        if (y < 0)
            continue;
        ts_network_select(&network, medians, radius, sample);
        uint8_t *to = output.data + y * output.stride;
        __builtin_prefetch(to + 128, 1);
        __builtin_prefetch(to + output.stride + 128, 1);
        ts_store(to + second * output.stride, (TsFloats)reorder(medians[1], sample));
        ts_store(to, (TsFloats)reorder(medians[0], sample));
    }
}

/* The last vector of a row overlaps the one before. */
static inline size_t vector_start(size_t offset, size_t row_bytes)
{
    return offset + sizeof(Lanes) < row_bytes ? offset : row_bytes - sizeof(Lanes);
}

TS_SPECIALISED bool all_count(const TsView *input, TsSample sample)
{
    int channels = input->format.channels, bytes = ts_sample_bytes(sample);
    if (!ts_has_alpha(channels) && sample != TS_F32)
        return true;
    TsBytes is_alpha = {0};
    for (int byte = 0; byte < TS_VECTOR_BYTES && ts_has_alpha(channels); byte++)
        is_alpha[byte] = (byte / bytes & (channels - 1)) == channels - 1 ? UINT8_MAX : 0;

    Lanes least = ~(Lanes){0}, most = {0}, zero = {0};
    if (sample == TS_F32)
        least &= INT32_MAX;
    size_t row_bytes = ts_view_row_bytes(input);
    for (int y = 0; y < input->rect.height; y++)
        for (size_t offset = 0; offset < row_bytes; offset += sizeof(Lanes)) {
            Lanes size =
                (Lanes)ts_load(input->data + y * input->stride + vector_start(offset, row_bytes));
            size &= sample == TS_F32 ? INT32_MAX : -1;
            least = lanes_min(least, size, sample);
            most = lanes_max(most, size, sample);
        }
    Lanes transparent = (Lanes)is_alpha & ~lanes_greater(least, zero, sample);
    bool has_nan = sample == TS_F32 && ts_any(most > (Lanes)ts_splat(INFINITY));
    return !has_nan && !ts_any(transparent != 0);
}

TS_SPECIALISED bool filter_as(int radius, TsView input, TsView output, TsSample sample)
{
    size_t row_bytes = ts_view_row_bytes(&output);
    if (row_bytes < sizeof(Lanes) || !all_count(&input, sample))
        return false;
    uint8_t *first_input = input.data, *first_output = output.data;
    for (size_t offset = 0; offset < row_bytes; offset += sizeof(Lanes)) {
        input.data = first_input + vector_start(offset, row_bytes);
        output.data = first_output + vector_start(offset, row_bytes);
        if (radius == 1)
            filter_column(input, output, 1, sample);
        else if (radius == 2)
            filter_column(input, output, 2, sample);
        else
            filter_column(input, output, 3, sample);
    }
    return true;
}

bool ts_median_by_network(int radius, const TsView *input, const TsView *output)
{
    switch (input->format.sample) {
    case TS_U8:
        return filter_as(radius, *input, *output, TS_U8);
    case TS_U16:
        return filter_as(radius, *input, *output, TS_U16);
    case TS_F32:
        return filter_as(radius, *input, *output, TS_F32);
    default:
        return false;
    }
}
