#include "cpu_fallback/stages/median/keys.h"

#include "cpu_fallback/rows/group.h"
#include "cpu_fallback/stages/median/column.h"

/* All ones in the first `count` bytes. */
static inline Lanes first_bytes(ptrdiff_t count)
{
    TsBytes mask = {0};
    memset(&mask, UINT8_MAX, count < TS_VECTOR_BYTES ? count : TS_VECTOR_BYTES);
    return (Lanes)mask;
}

/* Returns the bits that differ between a key and the one above it. */
TS_SPECIALISED Lanes fill_planes(TsKeys *keys, const TsView *input, TsSample sample)
{
    ptrdiff_t row_bytes = (ptrdiff_t)ts_view_row_bytes(input), stride = keys->stride;
    uint8_t *value_plane = keys->values, *gap_plane = keys->gaps;
    Lanes all_gaps = {0}, changes = {0};
    for (Column column = column_begin(0, input, input); column_next(&column);) {
        Lanes inside = first_bytes(row_bytes - column.offset), above = {0};
        for (ptrdiff_t y = 0; y < column.input.rect.height; y++) {
            const uint8_t *pixel = column.input.data + y * column.input.stride;
            __builtin_prefetch(pixel + column.offset + 128);
            Lanes gaps = column_hidden(&column, pixel, sample) & inside;
            Lanes samples = (Lanes)ts_load(pixel + column.offset);
            Lanes values = switch_sign(keys_of(samples, gaps, sample), sample);
            ts_store(value_plane + y * stride + column.offset, (TsFloats)values);
            ts_store(gap_plane + y * stride + column.offset, (TsFloats)gaps);
            all_gaps |= gaps;
            changes |= (values ^ (y ? above : values)) & inside;
            above = values;
        }
    }
    keys->has_gaps = ts_any(all_gaps != 0);
    return changes;
}

TS_SPECIALISED void fill(TsKeys *keys, const TsView *input, TsSample sample)
{
    TsWords changes = (TsWords)fill_planes(keys, input, sample);
    int channels = input->format.channels;
    unsigned varying = 0;
    for (int lane = 0; lane < TS_VECTOR_BYTES / 2; lane++)
        varying |= sample == TS_U8 ? (uint8_t)(changes[lane] | changes[lane] >> 8) : changes[lane];
    for (int index = channels; index < input->rect.width * channels; index++)
        varying |= ts_sample_bits(keys->values, sample, index) ^
                   ts_sample_bits(keys->values, sample, index - channels);
    keys->varying_bits = varying;
}

bool ts_median_make_keys(const TsPatch *patch, TsKeys *keys)
{
    const TsView *input = &patch->input;
    TsMedian median = patch->median;
    *keys = (TsKeys){median, 2 * median.radius + 1, ts_median_area(median),
                     .pixel_bytes = ts_pixel_bytes(input->format)};
    for (int line = 0; line < keys->side; line++)
        keys->extents[line] = ts_median_extent(median, line - median.radius);

    /* An odd count of lines spreads the rows over the cache. */
    keys->stride = (ptrdiff_t)((ts_view_row_bytes(input) / TS_CACHE_LINE + 2) | 1) * TS_CACHE_LINE;
    size_t bytes = (size_t)keys->stride * (input->rect.height + TS_SPARE_KEY_ROWS);
    keys->values = ts_patch_take(patch, bytes);
    keys->gaps = ts_patch_take(patch, bytes);
    if (!keys->values || !keys->gaps)
        return false;

    if (input->format.sample == TS_U8)
        fill(keys, input, TS_U8);
    else
        fill(keys, input, TS_U16);
    return true;
}
