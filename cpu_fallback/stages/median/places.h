/* Tells which of a ranking's places lie in a window, a chunk at a time. */
#pragma once

#include "cpu_fallback/stages/median/ranking.h"

enum { TS_SHORTS = 2 * TS_LANES };

/* The index of the set bit that `before` others precede. */
static inline int ts_nth_bit(uint64_t bits, int before)
{
#ifdef __BMI2__
    bits = _pdep_u64(1ULL << before, bits);
#else
    for (; before > 0; before--)
        bits &= bits - 1;
#endif
    return __builtin_ctzll(bits);
}

static inline TsShorts ts_outside_circle(TsShorts dx, TsShorts dy, int radius)
{
    int bound = ts_median_circle_bound(radius);
#ifdef TS_X86
    TsLongs low = TS_X86(unpacklo_epi16)((TsLongs)dx, (TsLongs)dy);
    TsLongs high = TS_X86(unpackhi_epi16)((TsLongs)dx, (TsLongs)dy);
    TsInts low_room = bound - (TsInts)TS_X86(madd_epi16)(low, low);
    TsInts high_room = bound - (TsInts)TS_X86(madd_epi16)(high, high);
    return (TsShorts)TS_X86(packs_epi32)((TsLongs)low_room, (TsLongs)high_room) >> 15;
#else
    TsInts even_x = (TsInts)((TsUints)dx << 16) >> 16, odd_x = (TsInts)dx >> 16;
    TsInts even_y = (TsInts)((TsUints)dy << 16) >> 16, odd_y = (TsInts)dy >> 16;
    TsInts even = even_x * even_x + even_y * even_y > bound;
    TsInts odd = odd_x * odd_x + odd_y * odd_y > bound;
    return (TsShorts)((even & 0xffff) | (odd & ~0xffff));
#endif
}

/* Counts from the least short, so that places before the corner wrap round to large numbers. */
static inline TsShorts ts_outside_span(TsWords places, int first, int radius)
{
    return (TsShorts)(places - (uint16_t)(first + INT16_MIN)) > (int16_t)(INT16_MIN + 2 * radius);
}

/* Two bits for each place of a chunk that lies in the window whose corner is (x, y). */
TS_SPECIALISED uint64_t ts_places_inside(TsRanking ranking, int start, TsMedian median, int x,
                                         int y)
{
    uint64_t outside = 0;
    int radius = median.radius;
    for (int index = 0; index < TS_RANKING_CHUNK; index += TS_SHORTS) {
        TsShorts xs = (TsShorts)ts_load(ranking.x + start + index);
        TsShorts ys = (TsShorts)ts_load(ranking.y + start + index);
        TsShorts mask =
            median.circle
                ? ts_outside_circle(xs - (int16_t)(x + radius), ys - (int16_t)(y + radius), radius)
                : ts_outside_span((TsWords)xs, x, radius) | ts_outside_span((TsWords)ys, y, radius);
        outside |= ts_byte_bits((TsBytes)mask) << 2 * index;
    }
    return ~outside;
}

/* Gives the pixel at (x, y) of the output the sample with this place in the ranking. A negative
 * place says that nothing in its window counts. */
TS_SPECIALISED void ts_write_place(const TsPatch *patch, TsRanking ranking, int place, int x, int y,
                                   uint8_t *pixel)
{
    TsFormat format = patch->input.format;
    int radius = patch->median.radius, channel = patch->channel;
    uint64_t bits;
    if (place < 0) {
        const uint8_t *centre = ts_patch_input_at(patch, x + radius, y + radius);
        bits = ts_median_of_nothing(centre, format, channel);
    } else {
        const uint8_t *found = ts_patch_input_at(patch, ranking.x[place], ranking.y[place]);
        bits = ts_sample_bits(found, format.sample, channel);
    }
    ts_set_sample_bits(pixel, format.sample, channel, bits);
}
