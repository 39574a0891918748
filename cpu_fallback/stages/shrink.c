/* A lane is a block, and a strip as many neighbouring blocks as a vector holds. Each row is
 * transformed across once, for the four rows of blocks that hold it. Their changes are summed in
 * that form too, and transformed back once. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/dct.h"
#include "cpu_fallback/rows/opponent.h"
#include "cpu_fallback/rows/transpose.h"

enum { BLOCKS_OVER_A_PIXEL = TS_BLOCK / TS_SHRINK_STEP, EARLIER_BLOCKS = BLOCKS_OVER_A_PIXEL - 1 };

/* One channel of a strip. Row y of the picture is row y modulo TS_BLOCK of each. */
typedef struct {
    TsFloats input[TS_BLOCK][TS_BLOCK], changes[TS_BLOCK][TS_BLOCK], weights[TS_BLOCK];
    TsFloats guide[TS_BLOCK][TS_BLOCK];
} Strip;

typedef struct {
    float variances[TS_FREQUENCIES];
    float shares[TS_FREQUENCIES]; /* of their mean */
} Spectrum;

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    const TsNoise *noise;
    Spectrum spectra[3];
    int left, width; /* of the pixels in blocks */
    int channels, strip_count;
    Strip *strips; /* a strip's channels are neighbours */
    ptrdiff_t pitch;
    float *planes, *parts, *values; /* a row for each channel; TS_BLOCK + 1 rows; one of pixels */
} Work;

#define ZIP_LOW(lane) ((lane) / 2 + (lane) % 2 * TS_LANES)
#define ZIP_HIGH(lane) (ZIP_LOW(lane) + TS_LANES / 2)

static void transform_row(const Work *work, const TsView *view, int y, bool is_guide)
{
    ts_load_opponents(view, work->left, y, work->width, work->planes, work->pitch);
    Strip *strip = work->strips;
    for (ptrdiff_t index = 0; index < work->strip_count; index++) {
        for (ptrdiff_t channel = 0; channel < work->channels; channel++, strip++) {
            const float *row = work->planes + channel * work->pitch + index * 2 * TS_LANES;
            TsFloats pixels[TS_BLOCK];
            for (ptrdiff_t k = 0; k < TS_BLOCK; k += 2) {
                TsFloats low = ts_load(row + k), high = ts_load(row + k + TS_LANES);
                pixels[k] = __builtin_shufflevector(low, high, TS_EACH_LANE(TS_EVEN_LANE));
                pixels[k + 1] = __builtin_shufflevector(low, high, TS_EACH_LANE(TS_ODD_LANE));
            }
            ts_dct(pixels, 1, (is_guide ? strip->guide : strip->input)[y & (TS_BLOCK - 1)], 1);
        }
    }
}

/* Column u of the spectra of the blocks whose top row is y. */
TS_SPECIALISED void transform_down(TsFloats rows[TS_BLOCK][TS_BLOCK], int y, int u,
                                   TsFloats *column)
{
    for (int k = 0; k < TS_BLOCK; k++)
        column[k] = rows[(y + k) & (TS_BLOCK - 1)][u];
    ts_dct(column, 1, column, 1);
}

static TsFloats gain_at(const TsNoise *noise, int channel, TsFloats brightness)
{
    const float *knots = noise->knots, *gains = noise->gains[channel];
    TsFloats gain = ts_splat(gains[0]);
    for (int k = 1; k < TS_NOISE_KNOTS; k++) {
        TsFloats along = (brightness - knots[k - 1]) * (1 / (knots[k] - knots[k - 1]));
        gain += (gains[k] - gains[k - 1]) * ts_lesser(ts_greater(along, ts_splat(0)), ts_splat(1));
    }
    return gain;
}

/* The guide's energy at each frequency, by column. */
static void guide_energies(Strip *strip, int y, TsFloats energies[TS_BLOCK][TS_BLOCK])
{
    for (int u = 0; u < TS_BLOCK; u++) {
        TsFloats column[TS_BLOCK];
        transform_down(strip->guide, y, u, column);
        for (int v = 0; v < TS_BLOCK; v++)
            energies[u][v] = column[v] * column[v];
    }
}

TS_SPECIALISED TsFloats spread_energy(TsFloats energies[TS_BLOCK][TS_BLOCK], int u, int v)
{
    TsFloats beside = energies[u + ts_frequency_beside(u, v, -1)][v] +
                      energies[u + ts_frequency_beside(u, v, 1)][v] +
                      energies[u][v + ts_frequency_beside(v, u, -1)] +
                      energies[u][v + ts_frequency_beside(v, u, 1)];
    return (1 - TS_WIENER_SPREAD) * energies[u][v] + TS_WIENER_SPREAD / 4 * beside;
}

TS_SPECIALISED void shrink_blocks(Strip *strip, const Spectrum *spectrum, TsFloats gain, int y,
                                  bool guided)
{
    TsFloats energies[TS_BLOCK][TS_BLOCK], changes[TS_BLOCK][TS_BLOCK];
    TsFloats noise_kept = ts_splat(TS_SHRINK_BASE);
    if (guided)
        guide_energies(strip, y, energies);
#pragma GCC unroll 8
    for (int u = 0; u < TS_BLOCK; u++) {
        TsFloats column[TS_BLOCK], kept = {0};
        transform_down(strip->input, y, u, column);
#pragma GCC unroll 8
        for (int v = 0; v < TS_BLOCK; v++) {
            TsFloats variance = gain * spectrum->variances[v * TS_BLOCK + u];
            float share = spectrum->shares[v * TS_BLOCK + u];
            if (u + v == 0) {
                column[v] = ts_splat(0);
            } else if (guided) {
                TsFloats lost = variance / (spread_energy(energies, u, v) + variance);
                column[v] *= lost;
                kept += share * (1 - lost) * (1 - lost);
            } else {
                TsInts stands_out = column[v] * column[v] > variance;
                column[v] = ts_keep(~stands_out, column[v]);
                kept += ts_keep(stands_out, ts_splat(share));
            }
        }
        noise_kept += kept;
        ts_inverse_dct(column, 1, changes[u], 1);
    }

    TsFloats block_weight = 1 / noise_kept;
#pragma GCC unroll 8
    for (int k = 0; k < TS_BLOCK; k++) {
        int row = (y + k) & (TS_BLOCK - 1);
        bool is_first = k >= TS_BLOCK - TS_SHRINK_STEP;
        TsFloats weight = ts_block_window(k) * block_weight;
        strip->weights[row] = is_first ? weight : strip->weights[row] + weight;
        for (int u = 0; u < TS_BLOCK; u++)
            strip->changes[row][u] =
                (is_first ? ts_splat(0) : strip->changes[row][u]) - weight * changes[u][k];
    }
}

static void shrink_row_of_blocks(const Work *work, int y)
{
    for (ptrdiff_t index = 0; index < work->strip_count; index++) {
        Strip *strip = work->strips + index * work->channels;
        TsFloats brightness = {0};
        for (int k = 0; k < TS_BLOCK; k++)
            brightness += strip->input[k][0] * (TS_COS_4 / TS_BLOCK);
        for (int channel = 0; channel < work->channels; channel++) {
            TsFloats gain = gain_at(work->noise, channel, brightness);
            if (work->stage->kind == TS_STAGE_WIENER)
                shrink_blocks(strip + channel, &work->spectra[channel], gain, y, true);
            else
                shrink_blocks(strip + channel, &work->spectra[channel], gain, y, false);
        }
    }
}

/* The means at the even or odd pixels, from the blocks at `parts` and the three after each. */
TS_SPECIALISED TsFloats mean_change(const float *parts, ptrdiff_t pitch, int parity)
{
    TsFloats change = {0}, weight = {0};
    for (ptrdiff_t block = 0; block < BLOCKS_OVER_A_PIXEL; block++) {
        int column = TS_SHRINK_STEP * (EARLIER_BLOCKS - block) + parity;
        change += ts_block_window(column) * ts_load(parts + column * pitch + block);
        weight += ts_block_window(column) * ts_load(parts + TS_BLOCK * pitch + block);
    }
    return change / weight;
}

static void finish_row(const Work *work, int y)
{
    int row = y & (TS_BLOCK - 1);
    ptrdiff_t pitch = work->pitch;
    for (ptrdiff_t channel = 0; channel < work->channels; channel++) {
        for (ptrdiff_t index = 0; index < work->strip_count; index++) {
            const Strip *strip = work->strips + index * work->channels + channel;
            TsFloats *parts = (TsFloats *)work->parts + index;
            ts_inverse_dct(strip->changes[row], 1, parts, pitch / TS_LANES);
            parts[TS_BLOCK * pitch / TS_LANES] = strip->weights[row];
        }
        float *out = work->planes + channel * pitch;
        for (ptrdiff_t i = 0; i < (ptrdiff_t)work->strip_count * TS_LANES; i += TS_LANES) {
            TsFloats even = mean_change(work->parts + i, pitch, 0);
            TsFloats odd = mean_change(work->parts + i, pitch, 1);
            ts_store(out + 2 * i, __builtin_shufflevector(even, odd, TS_EACH_LANE(ZIP_LOW)));
            ts_store(out + 2 * i + TS_LANES,
                     __builtin_shufflevector(even, odd, TS_EACH_LANE(ZIP_HIGH)));
        }
    }
    ts_store_changed(work->stage, work->tile, y, work->planes + (work->tile->output.rect.x & 1),
                     pitch, work->values);
}

static Spectrum spectrum_of(const TsNoise *noise, const TsAssumedNoise *assumed, int channel)
{
    Spectrum spectrum;
    float mean = 0;
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++) {
        spectrum.variances[frequency] = ts_noise_variance(noise, assumed, channel, frequency);
        mean += spectrum.variances[frequency] / TS_FREQUENCIES;
    }
    for (int frequency = 0; frequency < TS_FREQUENCIES; frequency++)
        spectrum.shares[frequency] = spectrum.variances[frequency] / mean;
    return spectrum;
}

static int first_block_over(int pixel)
{
    return ts_round_down(pixel, TS_SHRINK_STEP) - EARLIER_BLOCKS * TS_SHRINK_STEP;
}

static bool begin(Work *work, TsWorker *worker)
{
    TsRect rect = work->tile->output.rect;
    work->left = first_block_over(rect.x);
    int span = ts_round_down(rect.x + rect.width - 1, TS_SHRINK_STEP) - work->left;
    work->width = span + TS_BLOCK;
    work->strip_count = span / TS_SHRINK_STEP / TS_LANES + 1;
    for (int channel = 0; channel < work->channels; channel++)
        work->spectra[channel] = spectrum_of(work->noise, &work->stage->shrink.noise, channel);

    size_t strip_bytes = sizeof(Strip) * work->strip_count * work->channels;
    int row_count = 3 + TS_BLOCK + 1 + 3;
    work->pitch = (ptrdiff_t)ts_row_pitch(work->width);
    work->strips = ts_arena_take(worker->arena, &ts_heap, strip_bytes);
    work->planes = ts_take_rows(worker, work->width, row_count);
    if (!work->strips || !work->planes)
        return false;
    work->parts = work->planes + 3 * work->pitch;
    work->values = work->parts + (TS_BLOCK + 1) * work->pitch;
    return true;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    Work work = {stage, tile, (const TsNoise *)tile->others[0].data, .channels = stage->channels};
    if (!begin(&work, worker))
        return TS_NO_MEMORY;

    TsRect rect = tile->output.rect;
    int bottom = rect.y + rect.height, top = first_block_over(rect.y);
    for (int y = top, next = top; y < bottom; y += TS_SHRINK_STEP) {
        for (; next < y + TS_BLOCK; next++) {
            transform_row(&work, &tile->input, next, false);
            if (stage->kind == TS_STAGE_WIENER)
                transform_row(&work, &tile->others[1], next, true);
        }
        shrink_row_of_blocks(&work, y);
        for (int row = ts_max(y, rect.y); row < ts_min(y + TS_SHRINK_STEP, bottom); row++)
            finish_row(&work, row);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return stage->kind == TS_STAGE_WIENER ? 14 : 8;
}

/* The strips stay in the second cache. */
static TsSize tile_size(const TsStage *stage)
{
    (void)stage;
    return (TsSize){384, 384};
}

TS_CPU_METHOD(threshold) = {run, cost, tile_size};
TS_CPU_METHOD(wiener) = {run, cost, tile_size};
