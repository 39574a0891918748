/* Small square medians, a vector of interleaved samples at a time. */
#include "cpu_fallback/stages/median/network.h"

#include "cpu_fallback/rows/lanes.h"

#include "core/stages/median_network.h"

TS_SPECIALISED void load_row(Lanes *row, const uint8_t *from, ptrdiff_t pixel_bytes, int radius,
                             TsSample sample)
{
    TS_UNROLLED
    for (int dx = 0; dx <= 2 * radius; dx++)
        row[dx] = lanes_reorder((Lanes)ts_load(from + dx * pixel_bytes), sample);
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
        ts_store(to + second * output.stride, (TsFloats)lanes_reorder(medians[1], sample));
        ts_store(to, (TsFloats)lanes_reorder(medians[0], sample));
    }
}

/* The last vector of a row overlaps the one before. */
static inline size_t vector_start(size_t offset, size_t row_bytes)
{
    return offset + sizeof(Lanes) < row_bytes ? offset : row_bytes - sizeof(Lanes);
}

TS_SPECIALISED bool all_count(const TsView *input, TsSample sample)
{
    if (!ts_has_alpha(input->format.channels) && !ts_sign_bit(sample))
        return true;
    size_t row_bytes = ts_view_row_bytes(input);
    Lanes zeros = {0}, most = {0};
    for (int y = 0; y < input->rect.height; y++)
        for (size_t offset = 0; offset < row_bytes; offset += sizeof(Lanes)) {
            const uint8_t *from = input->data + y * input->stride + vector_start(offset, row_bytes);
            Lanes size = lanes_size((Lanes)ts_load(from), sample);
            zeros |= lanes_equal(size, (Lanes){0}, sample);
            most = lanes_max(most, size, sample);
        }
    /* A pixel of doubles may fill two vectors, and then a colour of 0 is taken for alpha's. */
    Lanes alphas = lanes_of_alpha(input->format, 0) | lanes_of_alpha(input->format, sizeof(Lanes));
    return !ts_any(((zeros & alphas) | lanes_are_nan(most, sample)) != 0);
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
    case TS_U32:
        return filter_as(radius, *input, *output, TS_U32);
    default:
        return filter_as(radius, *input, *output, TS_F64);
    }
}
