#include "cpu_fallback/stages/median/threshold.h"

#include "cpu_fallback/rows/curves.h"
#include "cpu_fallback/rows/load.h"

enum { CHUNK_PIXELS = 256, CHUNK_SAMPLES = 4 * CHUNK_PIXELS };

/* The same part of a row of each. */
typedef struct {
    TsMedian median;
    TsView input, output;
    int samples;
    uint8_t stays[CHUNK_SAMPLES];
} Chunk;

static void compare_floats(Chunk *chunk)
{
    TsRect rect = chunk->output.rect;
    TsLoad load = {chunk->median.measure};
    float own[CHUNK_SAMPLES], picked[CHUNK_SAMPLES], threshold = (float)chunk->median.threshold;
    ts_load_row(load, &chunk->input, rect.x, rect.y, rect.width, own);
    ts_load_row(load, &chunk->output, rect.x, rect.y, rect.width, picked);
    for (int i = 0, count = chunk->samples; i < count; i++)
        chunk->stays[i] = fabsf(own[i] - picked[i]) <= threshold;
}

static double wide_value(const Chunk *chunk, const TsView *view, int index)
{
    int channels = view->format.channels;
    double value = view->format.sample == TS_F64
                       ? ((const double *)view->data)[index]
                       : ((const uint32_t *)view->data)[index] / (double)UINT32_MAX;
    bool is_curved = chunk->median.measure && index % channels < ts_colour_channels(channels);
    return is_curved ? ts_linear_to_srgb(ts_splat((float)value))[0] : value;
}

static void compare_doubles(Chunk *chunk)
{
    for (int i = 0; i < chunk->samples; i++)
        chunk->stays[i] = fabs(wide_value(chunk, &chunk->input, i) -
                               wide_value(chunk, &chunk->output, i)) <= chunk->median.threshold;
}

static void drop_hidden_colour(Chunk *chunk)
{
    TsFormat format = chunk->input.format;
    for (ptrdiff_t x = 0; x < chunk->output.rect.width; x++) {
        uint8_t *stays = chunk->stays + x * format.channels;
        if (!stays[format.channels - 1] &&
            ts_median_hidden(chunk->input.data + x * ts_pixel_bytes(format), format, 0))
            memset(stays, false, (size_t)format.channels);
    }
}

TS_SPECIALISED void restore_as(const Chunk *chunk, TsSample sample)
{
    const uint8_t *restrict own = chunk->input.data, *restrict stays = chunk->stays;
    uint8_t *restrict out = chunk->output.data;
    for (int i = 0, count = chunk->samples; i < count; i++) {
        uint64_t before = ts_sample_bits(own, sample, i), after = ts_sample_bits(out, sample, i);
        ts_set_sample_bits(out, sample, i, stays[i] ? before : after);
    }
}

static void restore_chunk(Chunk *chunk)
{
    TsFormat format = chunk->input.format;
    (format.sample > TS_F32 ? compare_doubles : compare_floats)(chunk);
    if (ts_has_alpha(format.channels))
        drop_hidden_colour(chunk);
    if (format.sample == TS_U8)
        restore_as(chunk, TS_U8);
    else if (format.sample == TS_U16)
        restore_as(chunk, TS_U16);
    else if (format.sample == TS_F64)
        restore_as(chunk, TS_F64);
    else
        restore_as(chunk, TS_U32);
}

void ts_median_restore_near(TsMedian median, const TsView *input, const TsView *output)
{
    TsRect all = output->rect;
    Chunk chunk = {median};
    for (int y = all.y; y < all.y + all.height; y++)
        for (int x = all.x; x < all.x + all.width; x += CHUNK_PIXELS) {
            TsRect part = {x, y, ts_min(all.x + all.width - x, CHUNK_PIXELS), 1};
            chunk.input = ts_view_crop(input, part);
            chunk.output = ts_view_crop(output, part);
            chunk.samples = part.width * input->format.channels;
            restore_chunk(&chunk);
        }
}
