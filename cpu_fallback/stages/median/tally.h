/* For the methods that count the keys below a trial, in a vector of windows at once. */
#pragma once

#include "cpu_fallback/stages/median/column.h"
#include "cpu_fallback/stages/median/keys.h"

typedef int8_t SignedBytes __attribute__((vector_size(TS_VECTOR_BYTES)));

/* A count for each byte of a vector. Both bytes of a 16-bit sample have the same. */
typedef struct {
    TsWords even, odd;
} Tally;

/* Counts in bytes, which a tally must take over before they wrap round. */
TS_SPECIALISED Lanes count_if_below(Lanes counts, Lanes keys, Lanes limits, TsSample sample)
{
#if TS_VECTOR_BYTES == 64
    __m512i old = (__m512i)counts, a = (__m512i)keys, b = (__m512i)limits,
            ones = _mm512_set1_epi8(1);
    return (Lanes)(sample == TS_U8
                       ? _mm512_mask_add_epi8(old, _mm512_cmplt_epi8_mask(a, b), old, ones)
                       : _mm512_mask_add_epi16(old, _mm512_cmplt_epi16_mask(a, b), old, ones));
#else
    TsBytes below = sample == TS_U8 ? (TsBytes)((SignedBytes)keys < (SignedBytes)limits)
                                    : (TsBytes)((TsShorts)keys < (TsShorts)limits);
    return (Lanes)((TsBytes)counts - below);
#endif
}

static inline Tally tally_of(int count)
{
    return (Tally){(TsWords){0} + (uint16_t)count, (TsWords){0} + (uint16_t)count};
}

static inline Lanes exceeds(Tally a, Tally b)
{
    return (Lanes)((((TsShorts)a.even > (TsShorts)b.even) & 0xff) |
                   (((TsShorts)a.odd > (TsShorts)b.odd) & ~0xff));
}

static inline Tally tally_add(Tally tally, Lanes counts)
{
    return (Tally){tally.even + ((TsWords)counts & UINT8_MAX), tally.odd + ((TsWords)counts >> 8)};
}

static inline Tally ranks_with(const TsKeys *keys, Tally gaps)
{
    Tally ranks = tally_of(ts_median_rank(keys->median, keys->area));
    if (!ts_any((TsInts)(gaps.even | gaps.odd) != 0))
        return ranks;
    for (int lane = 0; lane < TS_VECTOR_BYTES / 2; lane++) {
        ranks.even[lane] = ts_median_rank(keys->median, keys->area - gaps.even[lane]);
        ranks.odd[lane] = ts_median_rank(keys->median, keys->area - gaps.odd[lane]);
    }
    return ranks;
}

TS_SPECIALISED void store_result(const TsKeys *keys, const Column *column, ptrdiff_t y,
                                 Lanes result, Tally gaps, TsSample sample)
{
    result = switch_sign(result, sample);
    if (keys->has_gaps)
        result ^= (result ^ column_centre_key(column, y, sample)) &
                  exceeds(gaps, tally_of(keys->area - 1));
    column_store(column, y, result, sample);
}
