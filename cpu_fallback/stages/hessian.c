/* The taps are bound by their loads, which along a row would not be aligned. So a band of rows is
 * transposed between the passes, as for a wide separable filter. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/transpose.h"

/* Vectors in each of a block's three sums: as many as the registers hold. */
enum { VECTORS = TS_LANES == 16 ? 4 : 2, BLOCK = VECTORS * TS_LANES, BAND = TS_LANES };

/* Rows, by how often they were differentiated down the columns: at last xx, xy and yy. */
enum { VALUE, FIRST, SECOND, ORDERS };

typedef struct {
    float *of[ORDERS];
} Rows;

typedef struct {
    TsFloats of[ORDERS][VECTORS];
} Sums;

static inline void store_sums(const Rows *out, ptrdiff_t at, const Sums *sums)
{
    for (int order = 0; order < ORDERS; order++)
        for (ptrdiff_t v = 0; v < VECTORS; v++)
            ts_store(out->of[order] + at + v * TS_LANES, sums->of[order][v]);
}

/* Correlates each of the `centres` with its taps, which are `step` apart. Down the columns the
 * three are one, and share their loads. */
TS_SPECIALISED void correlate(const float *const centres[ORDERS], const TsTaps *const taps[ORDERS],
                              ptrdiff_t step, int count, const Rows *out)
{
    int radius = taps[VALUE]->radius;
    for (ptrdiff_t i = 0; i < count; i += BLOCK) {
        Sums sums;
        for (int order = 0; order < ORDERS; order++)
            for (ptrdiff_t v = 0; v < VECTORS; v++)
                sums.of[order][v] =
                    taps[order]->weights[radius] * ts_load(centres[order] + i + v * TS_LANES);
        for (ptrdiff_t k = 1; k <= radius; k++) {
#pragma GCC unroll 16
            for (ptrdiff_t each = 0; each < ORDERS * VECTORS; each++) {
                ptrdiff_t v = each / ORDERS, order = each % ORDERS;
                const float *centre = centres[order] + i + v * TS_LANES;
                TsFloats before = ts_load(centre - k * step), after = ts_load(centre + k * step);
                sums.of[order][v] =
                    ts_add_product(sums.of[order][v], taps[order]->weights[radius + k],
                                   order == FIRST ? after - before : after + before);
            }
        }
        store_sums(out, i, &sums);
    }
}

/* In place of xx. */
static const float *ridges_of(const Rows *rows, int count)
{
    for (ptrdiff_t i = 0; i < count; i += TS_LANES) {
        TsFloats xx = ts_load(rows->of[VALUE] + i), yy = ts_load(rows->of[SECOND] + i);
        TsFloats xy = ts_load(rows->of[FIRST] + i), half = 0.5f * (xx - yy);
        TsFloats ridge = ts_sqrt(half * half + xy * xy) - 0.5f * (xx + yy);
        ts_store(rows->of[VALUE] + i, ts_greater(ridge, ts_splat(0)));
    }
    return rows->of[VALUE];
}

static const float *interleaved(const Rows *rows, ptrdiff_t at, int count, float *restrict pixels)
{
    for (ptrdiff_t x = 0; x < count; x++)
        for (int order = 0; order < ORDERS; order++)
            pixels[ORDERS * x + order] = rows->of[order][at + x];
    return pixels;
}

static bool take_rows(TsWorker *worker, int width, int height, Rows *rows)
{
    float *first = ts_take_rows(worker, width, ORDERS * height);
    for (int order = 0; first && order < ORDERS; order++)
        rows->of[order] = first + ts_row_pitch(width) * height * order;
    return first != NULL;
}

/* From `height` rows at `top`. A vector of `columns` holds one sample of each. */
static void sum_down(const TsDerivatives *down, const float *top, ptrdiff_t stride, int width,
                     int height, const Rows *columns)
{
    _Alignas(TsFloats) float block[ORDERS][BAND][BLOCK] = {0};
    for (ptrdiff_t x = 0; x < width; x += BLOCK) {
        for (int row = 0; row < height; row++) {
            const float *centre = top + row * stride + x;
            correlate((const float *[]){centre, centre, centre},
                      (const TsTaps *[]){&down->value, &down->first, &down->second}, stride, BLOCK,
                      &(Rows){{block[VALUE][row], block[FIRST][row], block[SECOND][row]}});
        }
        for (int order = 0; order < ORDERS; order++)
            for (ptrdiff_t i = 0; i < BLOCK; i += TS_LANES)
                ts_transpose(&block[order][0][i], BLOCK, columns->of[order] + (x + i) * BAND, BAND);
    }
}

/* From column `first` on, into rows again. */
static void sum_across(const TsStage *stage, const Rows *columns, int first, int width,
                       const Rows *rows)
{
    const TsDerivatives *across = &stage->hessian->x;
    _Alignas(TsFloats) float block[ORDERS][TS_LANES * BAND];
    Rows sums = {{block[VALUE], block[FIRST], block[SECOND]}};
    for (ptrdiff_t x = 0; x < width; x += TS_LANES) {
        ptrdiff_t at = (first + x) * BAND;
        correlate((const float *[]){columns->of[VALUE] + at, columns->of[FIRST] + at,
                                    columns->of[SECOND] + at},
                  (const TsTaps *[]){&across->second, &across->first, &across->value}, BAND,
                  TS_LANES * BAND, &sums);
        if (stage->channels == 1)
            ridges_of(&sums, TS_LANES * BAND);
        for (int order = 0; order < ORDERS && order < stage->channels; order++)
            ts_transpose(block[order], BAND, rows->of[order] + x, (ptrdiff_t)ts_row_pitch(width));
    }
}

static TsStatus run_hessian(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    int left = rect.x - stage->reach_x;
    left -= (int)((uintptr_t)ts_view_at(&tile->input, left, rect.y) / sizeof(float) % TS_LANES);
    int width = rect.x + rect.width + stage->reach_x - left;
    Rows columns, rows;
    if (!take_rows(worker, width, BAND, &columns) || !take_rows(worker, rect.width, BAND, &rows))
        return TS_NO_MEMORY;

    for (int y = rect.y; y < rect.y + rect.height; y += BAND) {
        int height = ts_min(rect.y + rect.height - y, BAND);
        sum_down(&stage->hessian->y, (const float *)ts_view_at(&tile->input, left, y),
                 tile->input.stride / (ptrdiff_t)sizeof(float), width, height, &columns);
        sum_across(stage, &columns, rect.x - left, rect.width, &rows);
        for (int row = 0; row < height; row++) {
            ptrdiff_t at = row * (ptrdiff_t)ts_row_pitch(rect.width);
            ts_store_row(stage, tile, rect.x, y + row, rect.width,
                         stage->channels == 1
                             ? rows.of[VALUE] + at
                             : interleaved(&rows, at, rect.width, columns.of[VALUE]));
        }
    }
    return TS_OK;
}

static void separate(const float *restrict pixels, int count, float *restrict xx,
                     float *restrict xy, float *restrict yy)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        xx[x] = pixels[ORDERS * x + VALUE];
        xy[x] = pixels[ORDERS * x + FIRST];
        yy[x] = pixels[ORDERS * x + SECOND];
    }
}

static TsStatus run_ridge(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    Rows rows;
    if (!take_rows(worker, rect.width, 1, &rows))
        return TS_NO_MEMORY;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        separate((const float *)ts_view_at(&tile->input, rect.x, y), rect.width, rows.of[VALUE],
                 rows.of[FIRST], rows.of[SECOND]);
        ts_store_row(stage, tile, rect.x, y, rect.width, ridges_of(&rows, rect.width));
    }
    return TS_OK;
}

static double hessian_cost(const TsStage *stage)
{
    return (1 + 0.12 * (stage->reach_x + stage->reach_y)) / stage->output_format.channels;
}

static double ridge_cost(const TsStage *stage)
{
    return 1.0 / stage->output_format.channels;
}

/* Several scales' planes must share the second-level cache. */
static TsSize tile_size(const TsStage *stage)
{
    (void)stage;
    return (TsSize){384, 256};
}

TS_CPU_METHOD(hessian) = {run_hessian, hessian_cost, tile_size};
TS_CPU_METHOD(ridge) = {run_ridge, ridge_cost};
