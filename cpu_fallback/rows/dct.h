/* The orthonormal DCT of 8 vectors: as many transforms as there are lanes. Each may write over what
 * it has read. */
#pragma once

#include "core/stages/noise.h"
#include "cpu_fallback/rows/simd.h"

/* Half the cosine of so many sixteenths of pi. */
#define TS_COS_1 0.49039264f
#define TS_COS_2 0.46193977f
#define TS_COS_3 0.41573481f
#define TS_COS_4 0.35355339f
#define TS_COS_5 0.27778512f
#define TS_COS_6 0.19134172f
#define TS_COS_7 0.09754516f

/* The odd half of the transform, which is its own transpose. */
TS_SPECIALISED void ts_dct_odd(TsFloats a, TsFloats b, TsFloats c, TsFloats d, TsFloats odd[4])
{
    odd[0] = TS_COS_1 * a + TS_COS_3 * b + TS_COS_5 * c + TS_COS_7 * d;
    odd[1] = TS_COS_3 * a - TS_COS_7 * b - TS_COS_1 * c - TS_COS_5 * d;
    odd[2] = TS_COS_5 * a - TS_COS_1 * b + TS_COS_7 * c + TS_COS_3 * d;
    odd[3] = TS_COS_7 * a - TS_COS_5 * b + TS_COS_3 * c - TS_COS_1 * d;
}

TS_SPECIALISED void ts_dct(const TsFloats *from, ptrdiff_t from_step, TsFloats *to, ptrdiff_t step)
{
    TsFloats sums[4], differences[4], odd[4];
    for (ptrdiff_t k = 0; k < 4; k++) {
        sums[k] = from[k * from_step] + from[(7 - k) * from_step];
        differences[k] = from[k * from_step] - from[(7 - k) * from_step];
    }
    ts_dct_odd(differences[0], differences[1], differences[2], differences[3], odd);
    TsFloats outer = sums[0] + sums[3], inner = sums[1] + sums[2];
    TsFloats wide = sums[0] - sums[3], narrow = sums[1] - sums[2];
    to[0] = TS_COS_4 * (outer + inner);
    to[2 * step] = TS_COS_2 * wide + TS_COS_6 * narrow;
    to[4 * step] = TS_COS_4 * (outer - inner);
    to[6 * step] = TS_COS_6 * wide - TS_COS_2 * narrow;
    for (ptrdiff_t k = 0; k < 4; k++)
        to[(2 * k + 1) * step] = odd[k];
}

TS_SPECIALISED void ts_inverse_dct(const TsFloats *from, ptrdiff_t from_step, TsFloats *to,
                                   ptrdiff_t step)
{
    TsFloats odd[4];
    ts_dct_odd(from[from_step], from[3 * from_step], from[5 * from_step], from[7 * from_step], odd);
    TsFloats outer = TS_COS_4 * (from[0] + from[4 * from_step]);
    TsFloats inner = TS_COS_4 * (from[0] - from[4 * from_step]);
    TsFloats wide = TS_COS_2 * from[2 * from_step] + TS_COS_6 * from[6 * from_step];
    TsFloats narrow = TS_COS_6 * from[2 * from_step] - TS_COS_2 * from[6 * from_step];
    TsFloats even[4] = {outer + wide, inner + narrow, inner - narrow, outer - wide};
    for (ptrdiff_t k = 0; k < 4; k++) {
        to[k * step] = even[k] + odd[k];
        to[(7 - k) * step] = even[k] - odd[k];
    }
}

/* The rest work on a whole block, in place. Its vectors are `step` apart. */
TS_SPECIALISED void ts_dct_columns(TsFloats *block, ptrdiff_t step)
{
    for (TsFloats *column = block; column < block + TS_BLOCK * step; column += step)
        ts_dct(column, TS_BLOCK * step, column, TS_BLOCK * step);
}

TS_SPECIALISED void ts_block_dct(TsFloats *block, ptrdiff_t step)
{
    for (TsFloats *row = block; row < block + TS_FREQUENCIES * step; row += TS_BLOCK * step)
        ts_dct(row, step, row, step);
    ts_dct_columns(block, step);
}

TS_SPECIALISED void ts_block_inverse_dct(TsFloats *block, ptrdiff_t step)
{
    for (TsFloats *row = block; row < block + TS_FREQUENCIES * step; row += TS_BLOCK * step)
        ts_inverse_dct(row, step, row, step);
    for (TsFloats *column = block; column < block + TS_BLOCK * step; column += step)
        ts_inverse_dct(column, TS_BLOCK * step, column, TS_BLOCK * step);
}
