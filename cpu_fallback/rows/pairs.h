/* Symmetric taps across lines of floats, where two neighbouring outputs share every load. */
#pragma once

#include "cpu_fallback/rows/layout.h"
#include "cpu_fallback/rows/transpose.h"

enum { TS_MOST_STREAMS = 4 };

typedef struct {
    TsFloats first[TS_MOST_STREAMS], second[TS_MOST_STREAMS];
} TsPair;

/* The outputs centred on lines[0] and lines[1], as `streams` vectors from `offset`, `apart` floats
 * from one another. */
TS_SPECIALISED TsPair ts_sum_pair(const float *const *lines, const TsTaps *taps, ptrdiff_t offset,
                                  int streams, ptrdiff_t apart)
{
    const float *weights = taps->weights + taps->radius;
    TsPair sums, inner;
    for (int s = 0; s < streams; s++) {
        inner.first[s] = ts_load_once(lines[0] + offset + s * apart);
        inner.second[s] = ts_load_once(lines[1] + offset + s * apart);
        sums.first[s] = weights[0] * inner.first[s];
        sums.second[s] = weights[0] * inner.second[s];
    }
#pragma GCC unroll 2
    for (ptrdiff_t k = 1; k <= taps->radius; k++) {
        const float *before = lines[-k] + offset, *after = lines[k + 1] + offset;
        for (int s = 0; s < streams; s++) {
            TsFloats first = ts_load_once(before + s * apart);
            sums.first[s] = ts_add_product(sums.first[s], weights[k], first + inner.second[s]);
            inner.second[s] = ts_load_once(after + s * apart);
            sums.second[s] =
                ts_add_product(sums.second[s], weights[k], inner.first[s] + inner.second[s]);
            inner.first[s] = first;
        }
    }
    return sums;
}

/* Sums `streams` vectors, `step` vectors apart, for TS_LANES outputs whose taps start at lines[0].
 * Each lane's outputs become a vector in `to`, `step` times `pitch` from the next lane's. */
TS_SPECIALISED void ts_sum_and_turn(const float *const *lines, const TsTaps *taps, ptrdiff_t offset,
                                    int streams, ptrdiff_t step, float *to, ptrdiff_t pitch)
{
    TsFloats block[TS_MOST_STREAMS][TS_LANES];
    for (int line = 0; line < TS_LANES; line += 2) {
        TsPair sums =
            ts_sum_pair(lines + taps->radius + line, taps, offset, streams, step * TS_LANES);
        for (int s = 0; s < streams; s++) {
            block[s][line] = sums.first[s];
            block[s][line + 1] = sums.second[s];
        }
    }
    for (ptrdiff_t s = 0; s < streams; s++)
        ts_transpose((const float *)block[s], TS_LANES, to + s * TS_LANES * step * pitch,
                     step * pitch);
}
