#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/ring.h"
#include "cpu_fallback/rows/store.h"

TS_SPECIALISED void sort_pixels(const float *restrict pixels, int channels, int count,
                                float *restrict out)
{
    int colours = ts_colour_channels(channels);
    for (ptrdiff_t i = 0; i < count; i++) {
        const float *pixel = pixels + i * channels;
        int known = !ts_has_alpha(channels) || pixel[channels - 1] > 0;
        for (int c = 0; c < colours; c++)
            known &= fabsf(pixel[c]) <= TS_WILDEST;
        for (int c = 0; c < colours; c++)
            out[i * (colours + 1) + c] = known ? pixel[c] : 0;
        out[i * (colours + 1) + colours] = (float)known;
    }
}

static void sort_row(const float *pixels, int channels, int count, float *out)
{
    if (channels == 1)
        sort_pixels(pixels, 1, count, out);
    else if (channels == 2)
        sort_pixels(pixels, 2, count, out);
    else if (channels == 3)
        sort_pixels(pixels, 3, count, out);
    else
        sort_pixels(pixels, 4, count, out);
}

/* `values` start at x. */
static void feather_row(const TsKnown *known, int x, int y, int count, int channels, float *values)
{
    TsRect bounds = known->bounds;
    float down = ts_feathering(known->feather, y, bounds.y, bounds.height);
    for (ptrdiff_t i = 0; i < count; i++) {
        float factor = down * ts_feathering(known->feather, x + i, bounds.x, bounds.width);
        for (int c = 0; factor < 1 && c < channels; c++)
            values[i * channels + c] *= factor;
    }
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect, input = ts_stage_input_rect(stage, rect);
    TsRect inside = stage->known.bounded ? ts_rect_intersect(input, stage->known.bounds) : input;
    ptrdiff_t skipped = inside.x - input.x, channels = stage->input_format.channels;
    int rim = (int)ceilf(stage->known.feather);
    bool feathers = stage->known.bounded &&
                    !ts_rect_contains(ts_rect_grow(stage->known.bounds, -rim, -rim), input);
    float *values = ts_take_rows(worker, rect.width * stage->channels, 1);
    TsRing ring;
    if (!values || !ts_ring_begin(&ring, worker, stage, &tile->input, input, 1))
        return TS_NO_MEMORY;

    for (int y = input.y; y < input.y + input.height; y++) {
        bool is_inside = inside.width && y >= inside.y && y < inside.y + inside.height;
        if (!ts_rect_contains(inside, input))
            memset(values, 0, sizeof *values * rect.width * stage->channels);
        if (is_inside)
            sort_row(ts_ring_row(&ring, y) + skipped * channels, (int)channels, inside.width,
                     values + skipped * stage->channels);
        if (feathers && is_inside)
            feather_row(&stage->known, inside.x, y, inside.width, stage->channels,
                        values + skipped * stage->channels);
        ts_store_row(stage, tile, rect.x, y + stage->known.margin, rect.width, values);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    (void)stage;
    return 0.5;
}

TS_CPU_METHOD(known) = {run, cost};
