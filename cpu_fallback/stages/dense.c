/* Two output rows at a time, so that each vector loaded serves two multiplications. Every row of
 * the kernel is summed by itself first, which keeps the rounding of 63 by 63 terms small. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/ring.h"
#include "cpu_fallback/rows/store.h"

enum { VECTORS = 4, BLOCK = VECTORS * TS_LANES };

typedef struct {
    const float *weights;
    float *sums;
} Target;

static void add_row(const float *row, int taps, ptrdiff_t channels, int count, Target upper,
                    Target lower)
{
    for (ptrdiff_t i = 0; i < count; i += BLOCK) {
        TsFloats upper_sums[VECTORS] = {0}, lower_sums[VECTORS] = {0};
        for (int k = 0; k < taps; k++) {
            for (ptrdiff_t v = 0; v < VECTORS; v++) {
                TsFloats samples = ts_load_once(row + i + k * channels + v * TS_LANES);
                upper_sums[v] += upper.weights[k] * samples;
                lower_sums[v] += lower.weights[k] * samples;
            }
        }
        for (ptrdiff_t v = 0, at = i; v < VECTORS; v++, at += TS_LANES) {
            ts_store(upper.sums + at, ts_load(upper.sums + at) + upper_sums[v]);
            ts_store(lower.sums + at, ts_load(lower.sums + at) + lower_sums[v]);
        }
    }
}

/* Output rows y and, if `pair`, y + 1, into the first two of `sums`; the third takes the waste. */
static void sum_rows(const TsStage *stage, TsRing *ring, int y, bool pair, int count, float *sums)
{
    int width = 2 * stage->reach_x + 1, height = 2 * stage->reach_y + 1;
    int channels = stage->channels;
    size_t pitch = ts_row_pitch(count);
    const float *weights = stage->dense.weights;
    Target waste = {weights, sums + 2 * pitch};
    memset(sums, 0, 3 * pitch * sizeof *sums);
    for (int k = 0; k < height + pair; k++, weights += width) {
        Target upper = k < height ? (Target){weights, sums} : waste;
        Target lower = k > 0 ? (Target){weights - width, sums + pitch} : waste;
        add_row(ts_ring_row(ring, y - stage->reach_y + k), width, channels, count, upper, lower);
    }
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect, wide = ts_stage_input_rect(stage, rect);
    int count = rect.width * stage->channels;
    float *sums = ts_take_rows(worker, count, 3);
    TsRing ring;
    if (!sums || !ts_ring_begin(&ring, worker, stage, &tile->input, wide, 2 * stage->reach_y + 1))
        return TS_NO_MEMORY;

    for (int y = rect.y; y < rect.y + rect.height; y += 2) {
        bool pair = y + 1 < rect.y + rect.height;
        sum_rows(stage, &ring, y, pair, count, sums);
        ts_store_row(stage, tile, rect.x, y, rect.width, sums);
        if (pair)
            ts_store_row(stage, tile, rect.x, y + 1, rect.width, sums + ts_row_pitch(count));
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return 0.4 + 0.025 * (2 * stage->reach_x + 2) * (2 * stage->reach_y + 2);
}

TS_CPU_METHOD(dense) = {run, cost};
