/* Floats have no bounds, so they take sums that never subtract. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/window_sums.h"
#include "cpu_fallback/stages/box/integers.h"
#include "cpu_fallback/stages/box/opaque.h"

typedef struct {
    const TsStage *stage;
    const TsView *input;
    float *row;
} Loader;

static void load_terms(const TsWindowSums *sums, int y, double *row)
{
    const Loader *loader = sums->context;
    TsRect wide = ts_rect_grow(sums->output, sums->radius_x, 0);
    ts_load_row(loader->stage->load, loader->input, wide.x, y, wide.width, loader->row);
    for (int i = 0; i < wide.width * sums->channels; i++)
        row[i] = loader->row[i];
}

static TsStatus box_of_floats(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    int channels = tile->input.format.channels;
    float *values = ts_take_rows(worker, (rect.width + 2 * stage->reach_x) * channels, 1);
    Loader loader = {stage, &tile->input, values};
    TsWindowSums sums = {rect, stage->reach_x, stage->reach_y, channels, 1, load_terms, &loader};
    if (!values || !ts_window_sums_begin(&sums, worker))
        return TS_NO_MEMORY;

    double share = 1.0 / ((2 * sums.radius_x + 1) * (2 * sums.radius_y + 1));
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const double *row = ts_window_sums_next(&sums);
        for (int i = 0; i < rect.width * channels; i++)
            values[i] = (float)(row[i] * share);
        ts_store_row(stage, tile, rect.x, y, rect.width, values);
        if (!ts_keep_going_after(worker, rect, y))
            return TS_CANCELLED;
    }
    return TS_OK;
}

/* Either way begins by summing a whole window, so they do not take turns. */
static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (tile->input.format.sample == TS_F32)
        return box_of_floats(worker, stage, tile);
    int rows_done = 0;
#if TS_VECTOR_BYTES > 16
    if (ts_box_suits_opaque_bytes(stage, tile->input.format) &&
        ts_box_of_opaque_bytes(worker, stage, tile, &rows_done) != TS_OK)
        return TS_NO_MEMORY;
#endif
    worker->shortcuts |= rows_done > 0 ? TS_SHORTCUT_OPAQUE : 0;
    TsTile rest = *tile;
    TsRect rect = tile->output.rect;
    if (rows_done == rect.height)
        return TS_OK;
    rest.output = ts_view_crop(
        &tile->output, (TsRect){rect.x, rect.y + rows_done, rect.width, rect.height - rows_done});
    return ts_box_of_integers(worker, stage, &rest);
}

static double cost(const TsStage *stage)
{
    (void)stage;
    return 1.5;
}

TS_CPU_METHOD(box) = {run, cost, ts_window_tile};
