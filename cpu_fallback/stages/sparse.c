/* Several output rows at a time, so that each vector loaded from a run serves them all. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/store.h"

enum { ROWS = 4, VECTORS = TS_LANES == 16 ? 4 : 2, BLOCK = VECTORS * TS_LANES };

typedef struct {
    const uint8_t *samples; /* under the run's top weight */
    ptrdiff_t stride, to_twin;
    const float *weights;
    int count;
} Column;

/* Input row k of a run meets output row r with weight k - r, for r from `first` to `last`. */
TS_SPECIALISED void add_row(Column column, bool has_twin, int k, int first, int last,
                            TsFloats sums[ROWS][VECTORS])
{
    for (ptrdiff_t v = 0; v < VECTORS; v++) {
        const uint8_t *at = column.samples + k * column.stride + v * TS_VECTOR_BYTES;
        TsFloats samples = has_twin ? ts_load(at) + ts_load(at + column.to_twin) : ts_load_once(at);
#pragma GCC unroll 4
        for (int r = 0; r < ROWS; r++)
            if (r >= first && r <= last)
                sums[r][v] = ts_add_product(sums[r][v], column.weights[k - r], samples);
    }
}

TS_SPECIALISED void add_column(Column column, bool has_twin, int rows, TsFloats sums[ROWS][VECTORS])
{
    if (column.count < rows - 1) {
        for (int k = 0; k < column.count; k++)
#pragma GCC unroll 4
            for (int r = 0; r < rows; r++)
                add_row(column, has_twin, k + r, r, r, sums);
        return;
    }
#pragma GCC unroll 4
    for (int k = 0; k < rows - 1; k++)
        add_row(column, has_twin, k, 0, k, sums);
    for (int k = rows - 1; k < column.count; k++)
        add_row(column, has_twin, k, 0, rows - 1, sums);
#pragma GCC unroll 4
    for (int r = 1; r < rows; r++)
        add_row(column, has_twin, column.count - 1 + r, r, rows - 1, sums);
}

/* `at` is the input under the first of the block's samples. */
TS_SPECIALISED void sum_block(const TsSparse *sparse, const TsView *input, const uint8_t *at,
                              int rows, float *out, ptrdiff_t pitch)
{
    TsFloats sums[ROWS][VECTORS] = {0};
    const float *weights = sparse->weights;
    ptrdiff_t stride = input->stride, pixel_bytes = ts_pixel_bytes(input->format);
    int twins = sparse->mirrored ? sparse->run_count / 2 : 0;
    for (int index = 0; index < sparse->run_count - twins; index++) {
        TsWeightRun run = sparse->runs[index];
        Column column = {at + run.y * stride + run.x * pixel_bytes, stride,
                         -2 * pixel_bytes * run.x, weights, run.count};
        if (index < twins)
            add_column(column, true, rows, sums);
        else
            add_column(column, false, rows, sums);
        weights += run.count;
    }
    for (ptrdiff_t r = 0; r < rows; r++)
        for (ptrdiff_t v = 0; v < VECTORS; v++)
            ts_store(out + r * pitch + v * TS_LANES, sums[r][v]);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    int count = rect.width * stage->channels, bottom = rect.y + rect.height;
    ptrdiff_t pitch = (ptrdiff_t)ts_row_pitch(count);
    float *sums = ts_take_rows(worker, count, ROWS);
    if (!sums)
        return TS_NO_MEMORY;

    for (int y = rect.y, rows; y < bottom; y += rows) {
        rows = bottom - y >= ROWS ? ROWS : 1;
        for (ptrdiff_t i = 0; i < count; i += BLOCK) {
            const uint8_t *at = ts_view_at(&tile->input, rect.x, y) + i * sizeof(float);
            if (rows == ROWS)
                sum_block(&stage->sparse, &tile->input, at, ROWS, sums + i, pitch);
            else
                sum_block(&stage->sparse, &tile->input, at, 1, sums + i, pitch);
        }
        for (int r = 0; r < rows; r++)
            ts_store_row(stage, tile, rect.x, y + r, rect.width, sums + r * pitch);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return 0.4 + (stage->sparse.mirrored ? 0.02 : 0.03) * stage->sparse.weight_count;
}

TS_CPU_METHOD(sparse) = {run, cost};
