/* Turns a square of TS_LANES by TS_LANES floats. The loads do the work across the 16-byte parts of
 * a vector, which leaves only the cheap shuffles within them. */
#pragma once

#include <stddef.h>

#include "cpu_fallback/rows/simd.h"

#define TS_EVEN_LANE(lane) (2 * (lane))
#define TS_ODD_LANE(lane) (2 * (lane) + 1)
#define TS_ZIP_LOW(lane) ((lane) / 4 * 4 + (lane) % 4 / 2 + (lane) % 2 * TS_LANES)
#define TS_ZIP_HIGH(lane) (TS_ZIP_LOW(lane) + 2)
#define TS_JOIN_LOW(lane) ((lane) / 4 * 4 + (lane) % 2 + (lane) % 4 / 2 * TS_LANES)
#define TS_JOIN_HIGH(lane) (TS_JOIN_LOW(lane) + 2)

/* Four floats from each of TS_LANES / 4 places: every fourth of `places`, plus `offset`. */
TS_SPECIALISED TsFloats ts_load_quads(const float *const *places, ptrdiff_t offset)
{
#if TS_VECTOR_BYTES == 64
    __m512 quads = _mm512_castps128_ps512(_mm_loadu_ps(places[0] + offset));
    quads = _mm512_insertf32x4(quads, _mm_loadu_ps(places[4] + offset), 1);
    quads = _mm512_insertf32x4(quads, _mm_loadu_ps(places[8] + offset), 2);
    return _mm512_insertf32x4(quads, _mm_loadu_ps(places[12] + offset), 3);
#elif TS_VECTOR_BYTES == 32
    return _mm256_loadu2_m128(places[4] + offset, places[0] + offset);
#else
    return ts_load(places[0] + offset);
#endif
}

/* Turns four floats at `offset` from each of TS_LANES places into four vectors. It may write over
 * what it has read. */
TS_SPECIALISED void ts_gather_quads(const float *const *places, ptrdiff_t offset, float *to,
                                    ptrdiff_t to_pitch)
{
    TsFloats rows[4];
    for (ptrdiff_t row = 0; row < 4; row++)
        rows[row] = ts_load_quads(places + row, offset);
    TsFloats a = __builtin_shufflevector(rows[0], rows[1], TS_EACH_LANE(TS_ZIP_LOW));
    TsFloats b = __builtin_shufflevector(rows[2], rows[3], TS_EACH_LANE(TS_ZIP_LOW));
    TsFloats c = __builtin_shufflevector(rows[0], rows[1], TS_EACH_LANE(TS_ZIP_HIGH));
    TsFloats d = __builtin_shufflevector(rows[2], rows[3], TS_EACH_LANE(TS_ZIP_HIGH));
    ts_store(to, __builtin_shufflevector(a, b, TS_EACH_LANE(TS_JOIN_LOW)));
    ts_store(to + to_pitch, __builtin_shufflevector(a, b, TS_EACH_LANE(TS_JOIN_HIGH)));
    ts_store(to + 2 * to_pitch, __builtin_shufflevector(c, d, TS_EACH_LANE(TS_JOIN_LOW)));
    ts_store(to + 3 * to_pitch, __builtin_shufflevector(c, d, TS_EACH_LANE(TS_JOIN_HIGH)));
}

/* The same, from rows. */
TS_SPECIALISED void ts_transpose_quads(const float *from, ptrdiff_t from_pitch, float *to,
                                       ptrdiff_t to_pitch)
{
    const float *rows[TS_LANES];
#pragma GCC unroll 16
    for (ptrdiff_t row = 0; row < TS_LANES; row++)
        rows[row] = from + row * from_pitch;
    ts_gather_quads(rows, 0, to, to_pitch);
}

TS_SPECIALISED void ts_transpose(const float *from, ptrdiff_t from_pitch, float *to,
                                 ptrdiff_t to_pitch)
{
    for (ptrdiff_t column = 0; column < TS_LANES; column += 4)
        ts_transpose_quads(from + column, from_pitch, to + column * to_pitch, to_pitch);
}
