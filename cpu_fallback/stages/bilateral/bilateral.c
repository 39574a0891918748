#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/power.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/window_sums.h"
#include "cpu_fallback/stages/bilateral/grid.h"
#include "cpu_fallback/stages/bilateral/levels.h"

enum { VECTORS = 4, GROUP = VECTORS * TS_LANES };

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsChannelRows ring;
    int next_input_y;
    TsGrid grids[3];
    TsLevels *levels;      /* NULL if they are not used */
    float *pixels;         /* one row, interleaved */
    TsChannelRows results; /* of a band of rows */
    int tap_count;
    TsBilateralTap taps[TS_BILATERAL_MOST_TAPS];
    const float *tap_rows[TS_BILATERAL_MOST_TAPS]; /* of the first channel, for the current row */
} Bilateral;

/* Filters GROUP pixels. `offset` leads from the taps' rows to their values, `to_alpha` from there
 * to their alphas. Differences are averaged, so that a flat area stays exactly flat. */
TS_SPECIALISED void mean_of_taps(const Bilateral *job, const float *centres, ptrdiff_t offset,
                                 ptrdiff_t to_alpha, float *out)
{
    float scale = job->stage->bilateral.range_scale, falloff = scale * scale;
    TsFloats weights[VECTORS] = {0}, sums[VECTORS] = {0};
    for (int tap = 0; tap < job->tap_count; tap++) {
        const float *values = job->tap_rows[tap] + offset;
        for (ptrdiff_t v = 0; v < VECTORS; v++) {
            __builtin_prefetch(values + GROUP + v * TS_LANES); /* too many rows for the hardware */
            TsFloats difference = ts_load(values + v * TS_LANES) - ts_load(centres + v * TS_LANES);
            TsFloats weight =
                ts_power_of_two(job->taps[tap].log_weight - falloff * (difference * difference), 4);
            if (to_alpha)
                weight *= ts_load(values + to_alpha + v * TS_LANES);
            weights[v] += weight;
            sums[v] += weight * difference;
        }
    }
    for (ptrdiff_t v = 0; v < VECTORS; v++)
        ts_store(out + v * TS_LANES,
                 ts_load(centres + v * TS_LANES) + ts_keep(weights[v] != 0, sums[v] / weights[v]));
}

static double cost_of_taps(const TsBilateral *filter)
{
    return 1 + 0.4 * ts_bilateral_tap_count(filter);
}

static bool has_gap(const float *results)
{
    TsInts gaps = {0};
    for (int i = 0; i < GROUP; i += TS_LANES)
        gaps |= ~(ts_load(results + i) <= INFINITY);
    return ts_any(gaps);
}

/* Computes the results that are NaN so far. */
static void fill_gaps(const Bilateral *job, int channel, int y, float *results)
{
    const TsChannelRows *ring = &job->ring;
    TsRect rect = job->tile->output.rect;
    const float *centres = ts_channel_at(ring, channel, rect.x, y);
    ptrdiff_t pitch = (ptrdiff_t)ring->pitch, to_alpha = (ring->channels - 1 - channel) * pitch;
    for (int x = 0; x < rect.width; x += GROUP) {
        if (!has_gap(results + x))
            continue;
        float means[GROUP];
        if (ts_has_alpha(ring->channels))
            mean_of_taps(job, centres + x, channel * pitch + x, to_alpha, means);
        else
            mean_of_taps(job, centres + x, channel * pitch + x, 0, means);
        for (int i = 0; i < GROUP; i++)
            results[x + i] = isnan(results[x + i]) ? means[i] : results[x + i];
    }
}

TS_SPECIALISED void separate(const float *restrict pixels, int channels, int count,
                             float *restrict rows, size_t pitch)
{
    for (int channel = 0; channel < channels; channel++) {
        for (ptrdiff_t x = 0; x < count; x++) {
            bool hidden = ts_has_alpha(channels) && pixels[x * channels + channels - 1] == 0;
            float value = pixels[x * channels + channel];
            rows[channel * pitch + x] = hidden ? 0 : value;
        }
    }
}

TS_SPECIALISED void interleave(const float *restrict rows, size_t pitch, int channels, int count,
                               float *restrict pixels)
{
    for (ptrdiff_t x = 0; x < count; x++)
        for (int channel = 0; channel < channels; channel++)
            pixels[x * channels + channel] = rows[channel * pitch + x];
}

TS_SPECIALISED void load_row(const Bilateral *job, int channels, int y)
{
    const TsChannelRows *ring = &job->ring;
    ts_load_row(job->stage->load, &job->tile->input, ring->rect.x, y, ring->rect.width,
                job->pixels);
    separate(job->pixels, channels, ring->rect.width, ts_channel_at(ring, 0, ring->rect.x, y),
             ring->pitch);
}

/* Gives the band's results by the quick method, if there is one, and NaN where that does not serve.
 */
static void begin_band(Bilateral *job, int channel, TsRect band)
{
    float *first_row = ts_channel_at(&job->results, channel, band.x, band.y);
    if (job->levels)
        ts_levels_filter(job->levels, &job->ring, channel, band, &job->results);
    else if (job->stage->bilateral.grid.levels)
        ts_grid_read(&job->grids[channel], band.y, first_row);
    else
        for (int x = 0; x < band.width; x++)
            first_row[x] = NAN;
}

TS_SPECIALISED void finish_row(Bilateral *job, int channels, int y)
{
    TsRect rect = job->tile->output.rect;
    for (int tap = 0; tap < job->tap_count; tap++)
        job->tap_rows[tap] =
            ts_channel_at(&job->ring, 0, rect.x + job->taps[tap].dx, y + job->taps[tap].dy);
    for (int channel = 0; channel < ts_colour_channels(channels); channel++)
        fill_gaps(job, channel, y, ts_channel_at(&job->results, channel, rect.x, y));
    interleave(ts_channel_at(&job->results, 0, rect.x, y), job->results.pitch, channels, rect.width,
               job->pixels);
    ts_store_row(job->stage, job->tile, rect.x, y, rect.width, job->pixels);
}

TS_SPECIALISED void filter_band(Bilateral *job, int channels, TsRect band)
{
    while (job->next_input_y < band.y + band.height + job->stage->reach_y)
        load_row(job, channels, job->next_input_y++);
    for (int channel = 0; channel < ts_colour_channels(channels); channel++)
        begin_band(job, channel, band);
    for (int y = band.y; y < band.y + band.height; y++)
        finish_row(job, channels, y);
}

static TsChannelRows take_channel_rows(TsWorker *worker, TsRect rect, int channels, int size)
{
    return (TsChannelRows){rect, channels, size, ts_row_pitch(rect.width),
                           ts_take_rows(worker, rect.width, size * channels)};
}

static bool begin(Bilateral *job, TsWorker *worker)
{
    const TsBilateral *filter = &job->stage->bilateral;
    TsRect rect = job->tile->output.rect, wide = ts_stage_input_rect(job->stage, rect);
    bool by_levels = ts_levels_cost(filter) < cost_of_taps(filter);
    int channels = job->tile->input.format.channels, band_rows = by_levels ? TS_LEVELS_ROWS : 1;
    job->ring = take_channel_rows(worker, wide, channels, band_rows + 2 * filter->radius);
    job->results = take_channel_rows(worker, rect, channels, band_rows);
    job->pixels = ts_take_rows(worker, wide.width * channels, 1);
    job->levels = by_levels ? ts_levels_new(worker, filter, job->tile->input.format.sample) : NULL;
    if (!job->ring.rows || !job->pixels || !job->results.rows || (by_levels && !job->levels))
        return false;

    memset(job->results.rows, 0, job->results.pitch * band_rows * channels * sizeof(float));
    job->next_input_y = wide.y;
    job->tap_count = ts_bilateral_tap_count(filter);
    for (int tap = 0; tap < job->tap_count; tap++)
        job->taps[tap] = ts_bilateral_tap(filter, tap);
    for (int channel = 0; filter->grid.levels && channel < ts_colour_channels(channels); channel++)
        if (!ts_grid_begin(&job->grids[channel], worker, &filter->grid, &job->ring, channel, rect))
            return false;
    return true;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    Bilateral job = {stage, tile};
    if (!begin(&job, worker))
        return TS_NO_MEMORY;
    TsRect rect = tile->output.rect;
    for (int y = rect.y; y < rect.y + rect.height; y += job.results.size) {
        TsRect band = ts_rect_intersect(rect, (TsRect){rect.x, y, rect.width, job.results.size});
        if (job.ring.channels == 1)
            filter_band(&job, 1, band);
        else if (job.ring.channels == 2)
            filter_band(&job, 2, band);
        else if (job.ring.channels == 3)
            filter_band(&job, 3, band);
        else
            filter_band(&job, 4, band);
        if (!ts_keep_going_after(worker, rect, y + band.height - 1))
            return TS_CANCELLED;
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    const TsBilateral *filter = &stage->bilateral;
    return filter->grid.levels ? 15 : fmin(ts_levels_cost(filter), cost_of_taps(filter));
}

TS_CPU_METHOD(bilateral) = {run, cost, ts_window_tile};
