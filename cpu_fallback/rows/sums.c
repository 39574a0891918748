#include "cpu_fallback/rows/sums.h"

typedef struct {
    TsFloats sums[TS_SUM_VECTORS];
} Block;

static inline Block weighted(const float *row, float weight)
{
    Block block;
    for (ptrdiff_t v = 0; v < TS_SUM_VECTORS; v++)
        block.sums[v] = weight * ts_load(row + v * TS_LANES);
    return block;
}

static inline void store_block(float *out, const Block *block)
{
    for (ptrdiff_t v = 0; v < TS_SUM_VECTORS; v++)
        ts_store(out + v * TS_LANES, block->sums[v]);
}

void ts_sum_rows(const float *const *rows, const float *weights, int row_count, int count,
                 float *out)
{
    for (ptrdiff_t i = 0; i < count; i += TS_SUM_BLOCK) {
        Block block = weighted(rows[0] + i, weights[0]);
        for (int k = 1; k < row_count; k++)
            for (ptrdiff_t v = 0; v < TS_SUM_VECTORS; v++)
                block.sums[v] += weights[k] * ts_load(rows[k] + i + v * TS_LANES);
        store_block(out + i, &block);
    }
}

void ts_sum_taps(const float *const *rows, const TsTaps *taps, int count, float *out)
{
    int radius = taps->radius, last = 2 * radius;
    if (!taps->symmetric) {
        ts_sum_rows(rows, taps->weights, last + 1, count, out);
        return;
    }
    for (ptrdiff_t i = 0; i < count; i += TS_SUM_BLOCK) {
        Block block = weighted(rows[radius] + i, taps->weights[radius]);
        for (int k = 0; k < radius; k++) {
            const float *before = rows[k] + i, *after = rows[last - k] + i;
            for (ptrdiff_t v = 0; v < TS_SUM_VECTORS; v++)
                block.sums[v] += taps->weights[k] *
                                 (ts_load(before + v * TS_LANES) + ts_load(after + v * TS_LANES));
        }
        store_block(out + i, &block);
    }
}
