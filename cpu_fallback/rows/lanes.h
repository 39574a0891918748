/* Vectors of stored samples, for the stages that only compare them. */
#pragma once

#include "core/pixels.h"
#include "cpu_fallback/rows/simd.h"

/* Bytes, 16-bit words, or wider samples that lanes_reorder has made signed integers. */
typedef TsInts Lanes;

TS_SPECIALISED Lanes lanes_greater(Lanes a, Lanes b, TsSample sample)
{
    if (sample == TS_F64)
        return (Lanes)((TsLongs)a > (TsLongs)b);
    if (ts_sample_bytes(sample) == 4)
        return a > b;
    return sample == TS_U8 ? (Lanes)((TsBytes)a > (TsBytes)b) : (Lanes)((TsWords)a > (TsWords)b);
}

TS_SPECIALISED Lanes lanes_equal(Lanes a, Lanes b, TsSample sample)
{
    if (sample == TS_F64)
        return (Lanes)((TsLongs)a == (TsLongs)b);
    if (ts_sample_bytes(sample) == 4)
        return a == b;
    return sample == TS_U8 ? (Lanes)((TsBytes)a == (TsBytes)b) : (Lanes)((TsWords)a == (TsWords)b);
}

TS_SPECIALISED Lanes lanes_splat(int64_t bits, TsSample sample)
{
    if (sample == TS_F64)
        return (Lanes)((TsLongs){0} + bits);
    if (ts_sample_bytes(sample) == 4)
        return (Lanes){0} + (int32_t)bits;
    return sample == TS_U8 ? (Lanes)((TsBytes){0} + (uint8_t)bits)
                           : (Lanes)((TsWords){0} + (uint16_t)bits);
}

/* What turns either into the other, in the lanes where they are out of order. */
TS_SPECIALISED Lanes lanes_exchange(Lanes a, Lanes b, TsSample sample)
{
    return (a ^ b) & lanes_greater(a, b, sample);
}

TS_SPECIALISED Lanes lanes_min(Lanes a, Lanes b, TsSample sample)
{
#if TS_VECTOR_BYTES == 64
    if (sample == TS_F64)
        return (Lanes)_mm512_min_epi64((TsLongs)a, (TsLongs)b);
#endif
#if TS_VECTOR_BYTES > 16
    if (sample != TS_F64)
        return (Lanes)(sample == TS_U8    ? TS_X86(min_epu8)((TsLongs)a, (TsLongs)b)
                       : sample == TS_U16 ? TS_X86(min_epu16)((TsLongs)a, (TsLongs)b)
                                          : TS_X86(min_epi32)((TsLongs)a, (TsLongs)b));
#endif
    return a ^ lanes_exchange(a, b, sample);
}

TS_SPECIALISED Lanes lanes_max(Lanes a, Lanes b, TsSample sample)
{
#if TS_VECTOR_BYTES == 64
    if (sample == TS_F64)
        return (Lanes)_mm512_max_epi64((TsLongs)a, (TsLongs)b);
#endif
#if TS_VECTOR_BYTES > 16
    if (sample != TS_F64)
        return (Lanes)(sample == TS_U8    ? TS_X86(max_epu8)((TsLongs)a, (TsLongs)b)
                       : sample == TS_U16 ? TS_X86(max_epu16)((TsLongs)a, (TsLongs)b)
                                          : TS_X86(max_epi32)((TsLongs)a, (TsLongs)b));
#endif
    return b ^ lanes_exchange(a, b, sample);
}

/* Makes samples order as lanes_greater has it, and turns them back. */
TS_SPECIALISED Lanes lanes_reorder(Lanes lanes, TsSample sample)
{
    if (sample == TS_F64)
        return lanes ^ (Lanes)(((TsLongs)lanes < 0) & INT64_MAX);
    if (sample == TS_U32)
        return lanes ^ INT32_MIN;
    return sample == TS_F32 ? lanes ^ (Lanes)((TsUints)(lanes >> 31) >> 1) : lanes;
}

/* A float without its sign, or an integer as it is. */
TS_SPECIALISED Lanes lanes_size(Lanes lanes, TsSample sample)
{
    return sample == TS_F64   ? lanes & lanes_splat(INT64_MAX, sample)
           : sample == TS_F32 ? lanes & INT32_MAX
                              : lanes;
}

TS_SPECIALISED Lanes lanes_are_nan(Lanes lanes, TsSample sample)
{
    if (sample != TS_F32 && sample != TS_F64)
        return (Lanes){0};
    Lanes infinity = lanes_splat(sample == TS_F32 ? 0xffLL << 23 : 0x7ffLL << 52, sample);
    return lanes_greater(lanes_size(lanes, sample), infinity, sample);
}

/* All ones in the pixels whose alpha, which comes last, is 0. Not for doubles. */
TS_SPECIALISED Lanes lanes_clear(Lanes pixels, TsFormat format)
{
    if (ts_sample_bytes(format.sample) == 4)
        return lanes_size((Lanes)ts_spread_alpha((TsFloats)pixels, format.channels),
                          format.sample) == 0;
    if (ts_pixel_bytes(format) == 2)
        return (Lanes)((TsWords)pixels >> 8 == 0);
    if (ts_pixel_bytes(format) == 4)
        return (TsUints)pixels >> (format.sample == TS_U8 ? 24 : 16) == 0;
    return (Lanes)((TsLongs)pixels >> 48 == 0);
}

/* All ones in the alphas of a vector that starts `offset` bytes into a row. */
static inline Lanes lanes_of_alpha(TsFormat format, size_t offset)
{
    int bytes = ts_sample_bytes(format.sample), last = format.channels - 1;
    TsBytes places = {0};
    for (int byte = 0; byte < TS_VECTOR_BYTES; byte++)
        places[byte] = (uint8_t)(offset + byte);
    uint8_t channel_bits = (uint8_t)(last * bytes);
    return ts_has_alpha(format.channels) ? (Lanes)((places & channel_bits) == channel_bits)
                                         : (Lanes){0};
}
