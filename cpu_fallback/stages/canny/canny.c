/* Canny's thinning and painting; hysteresis.c links. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/layout.h"
#include "cpu_fallback/stages/canny/hysteresis.h"

/* Rows run in whole chunks, within TS_SPARE_FLOATS. */
enum { CHUNK = 32 };

/* Each starts one pixel left of the output. */
typedef struct {
    float *x, *y, *size;
} SlopeRow;

static void measure_slopes(const float *above, const float *row, const float *below, int count,
                           float *restrict x, float *restrict y, float *restrict size)
{
    for (size_t i = 0; i < ts_round_up((size_t)count, CHUNK); i++) {
        TsSlope slope = ts_sobel(above + i, row + i, below + i);
        x[i] = slope.x;
        y[i] = slope.y;
        size[i] = slope.size;
    }
}

static bool any_reaches(const float *chunk, float least)
{
    TsInts reaches = {0};
    for (int i = 0; i < CHUNK; i += TS_LANES)
        reaches |= ts_load(chunk + i) >= least;
    return ts_any(reaches);
}

static void classify_row(TsCanny canny, const SlopeRow rows[3], int count, uint8_t *restrict grades)
{
    const float *x = rows[1].x + 1, *y = rows[1].y + 1;
    const float *above = rows[0].size, *row = rows[1].size, *below = rows[2].size;
    for (ptrdiff_t start = 0; start < count; start += CHUNK) {
        if (!any_reaches(row + start + 1, TS_SOBEL_DIVISOR * canny.low)) {
            memset(grades + start, 0, CHUNK);
            continue;
        }
        int wide[CHUNK]; /* narrowed apart, or the compiler narrows every comparison too */
        for (ptrdiff_t k = 0, i = start; k < CHUNK; k++, i++)
            wide[k] = ts_canny_classify(canny, x[i], y[i], above + i, row + i, below + i);
        for (int k = 0; k < CHUNK; k++)
            grades[start + k] = (uint8_t)wide[k];
    }
}

static TsStatus thin(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    size_t pitch = ts_row_pitch(rect.width + 2);
    float *memory = ts_take_rows(worker, rect.width + 2, 10);
    if (!memory)
        return TS_NO_MEMORY;
    memset(memory, 0, 10 * pitch * sizeof(float));
    SlopeRow rows[3];
    for (int k = 0; k < 3; k++, memory += 3 * pitch)
        rows[k] = (SlopeRow){memory, memory + pitch, memory + 2 * pitch};
    uint8_t *grades = (uint8_t *)memory;

    for (int y = rect.y - 1; y <= rect.y + rect.height; y++) {
        const float *luma = (const float *)ts_view_at(&tile->input, rect.x - 2, y);
        ptrdiff_t down = tile->input.stride / (ptrdiff_t)sizeof(float);
        SlopeRow next = rows[0];
        measure_slopes(luma - down, luma, luma + down, rect.width + 2, next.x, next.y, next.size);
        rows[0] = rows[1];
        rows[1] = rows[2];
        rows[2] = next;
        if (y > rect.y) {
            classify_row(stage->canny, rows, rect.width, grades);
            memcpy(ts_view_at(&tile->output, rect.x, y - 1), grades, (size_t)rect.width);
        }
    }
    /* Here, in parallel and in cache, rather than in the one thread that links the whole grid. */
    ts_link_edges(&tile->output);
    return TS_OK;
}

static TsStatus link_grid(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    (void)worker, (void)stage;
    TsRect rect = tile->output.rect;
    for (int y = rect.y; y < rect.y + rect.height && tile->input.data != tile->output.data; y++)
        memcpy(ts_view_at(&tile->output, rect.x, y), ts_view_at(&tile->input, rect.x, y),
               (size_t)rect.width);
    ts_link_edges(&tile->output);
    return TS_OK;
}

/* Black and white are the same bits on every curve. */
TS_SPECIALISED void paint_pixels(const uint8_t *grades, const uint8_t *source, TsSample sample,
                                 int channels, int count, uint8_t *restrict out)
{
    ptrdiff_t bytes = ts_sample_bytes(sample), pixel = bytes * channels;
    for (ptrdiff_t i = 0; i < count; i++) {
        uint16_t code = grades[i] & TS_CANNY_EDGE ? UINT16_MAX : 0;
        float level = code ? 1.0f : 0.0f;
        for (ptrdiff_t c = 0; c < channels; c++) {
            ptrdiff_t at = i * pixel + c * bytes;
            if (c == ts_colour_channels(channels))
                memcpy(out + at, source + at, (size_t)bytes);
            else if (sample == TS_U8)
                out[at] = (uint8_t)code;
            else
                memcpy(out + at, sample == TS_U16 ? (void *)&code : &level, (size_t)bytes);
        }
    }
}

TS_SPECIALISED void paint_samples(const uint8_t *grades, const uint8_t *source, TsSample sample,
                                  int channels, int count, uint8_t *out)
{
    if (channels == 1)
        paint_pixels(grades, source, sample, 1, count, out);
    else if (channels == 2)
        paint_pixels(grades, source, sample, 2, count, out);
    else if (channels == 3)
        paint_pixels(grades, source, sample, 3, count, out);
    else
        paint_pixels(grades, source, sample, 4, count, out);
}

static TsStatus paint(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    (void)worker;
    TsRect rect = tile->output.rect;
    TsFormat format = tile->output.format;
    /* Without alpha there is no source, and nothing is read from its stand-in. */
    const TsView *with_alpha = stage->other_count ? tile->others : &tile->input;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *grades = ts_view_at(&tile->input, rect.x, y);
        uint8_t *out = ts_view_at(&tile->output, rect.x, y);
        const uint8_t *source = ts_view_at(with_alpha, rect.x, y);
        if (format.sample == TS_U8)
            paint_samples(grades, source, TS_U8, format.channels, rect.width, out);
        else if (format.sample == TS_U16)
            paint_samples(grades, source, TS_U16, format.channels, rect.width, out);
        else
            paint_samples(grades, source, TS_F32, format.channels, rect.width, out);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return stage->kind == TS_STAGE_CANNY_THIN ? 1.3 : 0.15;
}

TS_CPU_METHOD(canny_thin) = {thin, cost};
TS_CPU_METHOD(canny_link) = {link_grid, cost};
TS_CPU_METHOD(canny_paint) = {paint, cost};
