/* Columns are resampled in whole vectors. Rows need other weights for each pixel, which is slower,
 * so that is done on the side with fewer of them: after reducing, or before expanding. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/ring.h"
#include "cpu_fallback/rows/splines.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/sums.h"

enum { EXPANDING_TAPS = 4, PIXELS_AT_ONCE = 4 };

/* A pixel of up to four channels. The spare lanes are overwritten by the next pixel. */
typedef float Pixel __attribute__((vector_size(4 * sizeof(float))));

/* The taps of a tile's columns, padded to a multiple of PIXELS_AT_ONCE. */
typedef struct {
    int *starts; /* in floats from the start of the input row; NULL if rows stay as they are */
    float *weights;
    int taps, width, channels;
} Across;

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsRing ring;
    Across across;
    float *rows;
    size_t pitch;
} Work;

static bool plan_across(Across *across, TsWorker *worker, TsResampleAxis axis, TsRect output,
                        int channels)
{
    int taps = axis.tap_count, width = (int)ts_round_up(output.width, PIXELS_AT_ONCE);
    *across = (Across){.taps = taps, .width = width, .channels = channels};
    if (axis.tap_count == 1)
        return true;
    across->starts = ts_arena_take(worker->arena, &ts_heap, width * sizeof(int));
    across->weights = ts_take_rows(worker, width * taps, 1);
    if (!across->starts || !across->weights)
        return false;
    int origin = ts_resample_taps(axis, output.x).first;
    for (int x = 0; x < width; x++) {
        int first = ts_spline_weights(axis, output.x + ts_min(x, output.width - 1),
                                      across->weights + (ptrdiff_t)x * taps);
        across->starts[x] = (first - origin) * channels;
    }
    return true;
}

TS_SPECIALISED void sum_pixels(Across across, ptrdiff_t taps, const float *row, float *out)
{
    for (ptrdiff_t x = 0; x < across.width; x += PIXELS_AT_ONCE) {
        Pixel sums[PIXELS_AT_ONCE] = {0};
        for (ptrdiff_t k = 0; k < taps; k++) {
            for (int p = 0; p < PIXELS_AT_ONCE; p++) {
                Pixel pixel;
                memcpy(&pixel, row + across.starts[x + p] + k * across.channels, sizeof pixel);
                sums[p] += across.weights[(x + p) * taps + k] * pixel;
            }
        }
        for (int p = 0; p < PIXELS_AT_ONCE; p++)
            memcpy(out + (x + p) * across.channels, &sums[p], sizeof(Pixel));
    }
}

/* Returns `out`, or the row itself if it stays as it is. */
static const float *resample_row(const Across *across, const float *row, float *out)
{
    if (!across->starts)
        return row;
    if (across->taps == EXPANDING_TAPS)
        sum_pixels(*across, EXPANDING_TAPS, row, out);
    else
        sum_pixels(*across, across->taps, row, out);
    return out;
}

static void columns_first(Work *work)
{
    TsResampleAxis axis = work->stage->resample.y;
    TsRect rect = work->tile->output.rect;
    int taps = axis.tap_count;
    int count = work->ring.view.rect.width * work->across.channels;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        float weights[TS_MAX_RESAMPLE_TAPS];
        const float *rows[TS_MAX_RESAMPLE_TAPS];
        ts_ring_rows(&work->ring, ts_spline_weights(axis, y, weights), taps, rows);
        if (taps > 1)
            ts_sum_rows(rows, weights, taps, count, work->rows);
        const float *values =
            resample_row(&work->across, taps > 1 ? work->rows : rows[0], work->rows + work->pitch);
        ts_store_row(work->stage, work->tile, rect.x, y, rect.width, values);
    }
}

static void rows_first(Work *work)
{
    TsRect rect = work->tile->output.rect;
    const float *rows[EXPANDING_TAPS] = {0};
    float *values = work->rows + EXPANDING_TAPS * work->pitch;
    int top = work->ring.view.rect.y, next = top;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        float weights[EXPANDING_TAPS];
        int first = ts_spline_weights(work->stage->resample.y, y, weights);
        for (; next < first + EXPANDING_TAPS; next++) {
            memmove((void *)rows, (const void *)(rows + 1), sizeof rows - sizeof *rows);
            rows[EXPANDING_TAPS - 1] =
                resample_row(&work->across, ts_ring_row(&work->ring, next),
                             work->rows + (next - top) % EXPANDING_TAPS * work->pitch);
        }
        ts_sum_rows(rows, weights, EXPANDING_TAPS, rect.width * work->across.channels, values);
        ts_store_row(work->stage, work->tile, rect.x, y, rect.width, values);
    }
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect, input = ts_stage_input_rect(stage, rect);
    int channels = stage->channels;
    int count = ts_max(rect.width, input.width) * channels;
    Work work = {stage, tile, .rows = ts_take_rows(worker, count, EXPANDING_TAPS + 1),
                 .pitch = ts_row_pitch(count)};
    if (!work.rows || !plan_across(&work.across, worker, stage->resample.x, rect, channels) ||
        !ts_ring_begin(&work.ring, worker, stage, &tile->input, input, stage->resample.y.tap_count))
        return TS_NO_MEMORY;
    if (ts_resample_step(stage->resample.y) < 1)
        rows_first(&work);
    else
        columns_first(&work);
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return 0.5 * fmax(ts_resample_step(stage->resample.x), 1) *
           fmax(ts_resample_step(stage->resample.y), 1);
}

/* When reducing, it is the input that must stay in the cache. */
static TsSize tile_size(const TsStage *stage)
{
    double across = ts_resample_step(stage->resample.x), down = ts_resample_step(stage->resample.y);
    return (TsSize){(int)(512 / fmax(across, 0.5)), down > 1 ? (int)(512 / down) : 256};
}

TS_CPU_METHOD(reduce) = {run, cost, tile_size};
TS_CPU_METHOD(expand) = {run, cost, tile_size};
