/* Vectors of stored samples, for the stages that only compare them. */
#pragma once

#include "core/pixels.h"
#include "cpu_fallback/rows/simd.h"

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

/* ts_median_order_float, for floats. */
TS_SPECIALISED Lanes lanes_reorder(Lanes lanes, TsSample sample)
{
    return sample == TS_F32 ? lanes ^ (Lanes)((TsUints)(lanes >> 31) >> 1) : lanes;
}
