#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/stages/noise/floor.h"
#include "cpu_fallback/stages/noise/model.h"

static TsStatus sample(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    (void)worker;
    TsRect rect = tile->output.rect;
    TsNoiseSample sites = stage->noise_sample;
    int right = rect.x + rect.width;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x, end; x < right; x = end) {
            end = ts_min(ts_round_down(x, TS_NOISE_SITE) + TS_NOISE_SITE, right);
            ts_load_row(stage->load, &tile->input, ts_sampled_pixel(sites.x, x),
                        ts_sampled_pixel(sites.y, y), end - x,
                        (float *)ts_view_at(&tile->output, x, y));
        }
    }
    return TS_OK;
}

static double sample_cost(const TsStage *stage)
{
    (void)stage;
    return 1;
}

/* So that nothing between the sites is fetched. */
static TsSize one_site(const TsStage *stage)
{
    (void)stage;
    return (TsSize){TS_NOISE_SITE, TS_NOISE_SITE};
}

static TsStatus fit(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsNoise noise = ts_white_noise(stage->noise_fit.given);
    if (stage->noise_fit.given == 0) {
        TsCells cells;
        if (!ts_cells_measure(&cells, worker, &tile->input))
            return TS_NO_MEMORY;
        if (cells.count > 0) {
            ts_find_floor(&cells, &noise);
            ts_complete_noise(&noise, cells.channels, stage->noise_fit.blurred);
        }
    }
    memcpy(tile->output.data, &noise, sizeof noise);
    return TS_OK;
}

static double fit_cost(const TsStage *stage)
{
    return stage->noise_fit.given > 0 ? 1 : 1e4;
}

TS_CPU_METHOD(noise_sample) = {sample, sample_cost, one_site};
TS_CPU_METHOD(noise_fit) = {fit, fit_cost};
