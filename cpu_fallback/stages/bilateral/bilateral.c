#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/curves.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/window_sums.h"
#include "cpu_fallback/stages/bilateral/grid.h"

enum { VECTORS = 4, GROUP = VECTORS * TS_LANES };

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsChannelRows ring;
    TsGrid grids[3];
    float *pixels, *results; /* interleaved, and channel after channel */
    int tap_count;
    TsBilateralTap taps[TS_BILATERAL_MOST_TAPS];
    const float *tap_rows[TS_BILATERAL_MOST_TAPS]; /* of the first channel, for the current row */
} Bilateral;

/* 2^x to within 3e-6 of the value, for x up to 100; 0 for a very low x. */
static inline TsFloats power_of_two(TsFloats x)
{
    static const float fit[] = {0.99999926f, 0.69312181f, 0.24024745f, 0.05591786f, 0.00957010f};
    const float rounder = 0x1.8p23f + TS_EXPONENT_BIAS;
    x = ts_greater(x, ts_splat(-TS_EXPONENT_BIAS));
    TsFloats whole = x + rounder;
    return ts_polynomial(x - (whole - rounder), fit, 4) *
           (TsFloats)((TsUints)whole << TS_MANTISSA_BITS);
}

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
                power_of_two(job->taps[tap].log_weight - falloff * (difference * difference));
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

static void filter_row(Bilateral *job, int y)
{
    TsRect rect = job->tile->output.rect;
    for (int tap = 0; tap < job->tap_count; tap++)
        job->tap_rows[tap] =
            ts_channel_at(&job->ring, 0, rect.x + job->taps[tap].dx, y + job->taps[tap].dy);
    for (int channel = 0; channel < ts_colour_channels(job->ring.channels); channel++) {
        float *results = job->results + channel * job->ring.pitch;
        if (job->stage->bilateral.grid.levels)
            ts_grid_read(&job->grids[channel], y, results);
        else
            for (int x = 0; x < rect.width; x++)
                results[x] = NAN;
        fill_gaps(job, channel, y, results);
    }
}

/* Loads row y, and finishes the row whose window that completes. */
TS_SPECIALISED void advance(Bilateral *job, int channels, int y)
{
    TsRect rect = job->tile->output.rect;
    load_row(job, channels, y);
    y -= job->stage->reach_y;
    if (y < rect.y)
        return;
    filter_row(job, y);
    interleave(job->results, job->ring.pitch, channels, rect.width, job->pixels);
    ts_store_row(job->stage, job->tile, rect.x, y, rect.width, job->pixels);
}

static bool begin(Bilateral *job, TsWorker *worker)
{
    const TsBilateral *filter = &job->stage->bilateral;
    TsRect rect = job->tile->output.rect, wide = ts_stage_input_rect(job->stage, rect);
    int channels = job->tile->input.format.channels, side = 2 * filter->radius + 1;
    job->ring = (TsChannelRows){wide, channels, side, ts_row_pitch(wide.width),
                                ts_take_rows(worker, wide.width, side * channels)};
    job->pixels = ts_take_rows(worker, wide.width * channels, 1);
    job->results = ts_take_rows(worker, wide.width, channels);
    if (!job->ring.rows || !job->pixels || !job->results)
        return false;

    memset(job->results, 0, job->ring.pitch * channels * sizeof(float));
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
    TsRect wide = job.ring.rect;
    for (int y = wide.y; y < wide.y + wide.height; y++) {
        if (job.ring.channels == 1)
            advance(&job, 1, y);
        else if (job.ring.channels == 2)
            advance(&job, 2, y);
        else if (job.ring.channels == 3)
            advance(&job, 3, y);
        else
            advance(&job, 4, y);
        if (!ts_keep_going_after(worker, wide, y))
            return TS_CANCELLED;
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    const TsBilateral *filter = &stage->bilateral;
    return filter->grid.levels ? 15 : 1 + 0.4 * ts_bilateral_tap_count(filter);
}

TS_CPU_METHOD(bilateral) = {run, cost, ts_window_tile};
