#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"

TS_SPECIALISED void weigh(TsBloom bloom, const float *restrict pixels, int channels, int count,
                          float *restrict out)
{
    int colours = ts_colour_channels(channels);
    for (ptrdiff_t i = 0; i < count; i++) {
        const float *pixel = pixels + i * channels;
        float alpha = ts_has_alpha(channels) ? pixel[colours] : 1;
        float luma = colours == 1 ? pixel[0]
                                  : 0.7152f * pixel[1] + (0.2126f * pixel[0] + 0.0722f * pixel[2]);
        float weight = ts_bloom_weight(bloom, luma, alpha);
        for (int c = 0; c < colours; c++)
            out[i * (colours + 1) + c] = alpha == 0 ? 0 : pixel[c] * weight;
        out[i * (colours + 1) + colours] = weight;
    }
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    int channels = tile->input.format.channels;
    float *row = ts_take_rows(worker, rect.width * channels, 1);
    if (!row)
        return TS_NO_MEMORY;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        float *out = (float *)ts_view_at(&tile->output, rect.x, y);
        ts_load_row(stage->load, &tile->input, rect.x, y, rect.width, row);
        if (channels == 1)
            weigh(stage->bloom, row, 1, rect.width, out);
        else if (channels == 2)
            weigh(stage->bloom, row, 2, rect.width, out);
        else if (channels == 3)
            weigh(stage->bloom, row, 3, rect.width, out);
        else
            weigh(stage->bloom, row, 4, rect.width, out);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    (void)stage;
    return 0.5;
}

TS_CPU_METHOD(bloom) = {run, cost};
