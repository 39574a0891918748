#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/window_sums.h"

static void gather_row(const TsBin *bin, const TsTile *tile, int y, float *values)
{
    TsRect rect = tile->output.rect;
    int channels = tile->input.format.channels;
    for (int x = rect.x; x < rect.x + rect.width; x++, values += channels)
        memcpy(values, ts_view_at(&tile->input, ts_bin_centre(bin->x, x), ts_bin_centre(bin->y, y)),
               channels * sizeof(float));
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsView *output = &tile->output;
    TsRect rect = output->rect;
    float *values = ts_take_rows(worker, rect.width * tile->input.format.channels, 1);
    if (!values)
        return TS_NO_MEMORY;

    for (int y = rect.y; y < rect.y + rect.height; y++) {
        bool is_new = y == rect.y || y % stage->bin.y.step == 0;
        if (is_new)
            gather_row(&stage->bin, tile, y, values);
        if (is_new || stage->other_count)
            ts_store_row(stage, tile, rect.x, y, rect.width, values);
        else
            memcpy(ts_view_at(output, rect.x, y), ts_view_at(output, rect.x, y - 1),
                   ts_view_row_bytes(output));
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return 0.2 + 1.5 / stage->bin.y.step;
}

TS_CPU_METHOD(bin) = {run, cost, ts_window_tile};
