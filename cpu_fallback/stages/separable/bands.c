/* Many taps are bound by their loads, and along a row those are not even aligned. So a band of
 * TS_LANES rows is transposed between the passes: a vector then holds one sample of each row, and
 * both passes are the same loop.
 *
 * RGBA rows are first sorted into a vector for each channel, so that opaque alpha can be skipped.
 */
#include "cpu_fallback/stages/separable/bands.h"

#include "cpu_fallback/rows/opaque.h"
#include "cpu_fallback/rows/pairs.h"
#include "cpu_fallback/rows/ring.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/transpose.h"

/* Independent sums, as many as the registers hold. */
enum { STREAMS = TS_LANES == 16 ? 4 : 3, BLOCK = STREAMS * TS_LANES, BAND = TS_LANES };
enum { RGBA = 4, ALPHA = 3, SORTED_GROUP = RGBA * TS_LANES };

typedef struct {
    const TsTaps *across, *down;
    int channels;
    bool sorted;
    int summed_channels;  /* without alpha, if all that the band sees is opaque */
    int share;            /* the pixels of a row that each stream takes; even */
    float *columns;       /* transposed, after the first pass; at last the band's finished rows */
    float *sums;          /* transposed, after the second */
    const float **pixels; /* where each pixel is in `columns` */
} Band;

static void sum_down(const Band *band, const float *const *rows, int count)
{
    for (ptrdiff_t i = 0; i < count; i += BLOCK)
        ts_sum_and_turn(rows, band->down, i, STREAMS, 1, band->columns + i * BAND, BAND);
}

static void sum_sorted_down(const Band *band, const float *const *rows, int count)
{
    int last = (int)ts_round_up((size_t)count, SORTED_GROUP) - RGBA * BLOCK;
    for (int start = 0; start < count; start += RGBA * BLOCK)
        for (ptrdiff_t i = ts_min(start, last), c = 0; c < band->summed_channels; c++)
            ts_sum_and_turn(rows, band->down, i + c * TS_LANES, STREAMS, RGBA,
                            band->columns + (i + c) * BAND, BAND);
}

static void sum_across(const Band *band)
{
    ptrdiff_t pixel = (ptrdiff_t)band->channels * BAND, apart = band->share * pixel;
    for (ptrdiff_t x = 0; x < band->share; x += 2) {
        for (ptrdiff_t offset = 0; offset < (ptrdiff_t)band->summed_channels * BAND;
             offset += BAND) {
            TsPair sums = ts_sum_pair(band->pixels + band->across->radius + x, band->across, offset,
                                      STREAMS, apart);
            float *out = band->sums + x * pixel + offset;
            for (int s = 0; s < STREAMS; s++) {
                ts_store(out + s * apart, sums.first[s]);
                ts_store(out + s * apart + pixel, sums.second[s]);
            }
        }
    }
}

/* Rounded as the real sums are, so that it never shows whether alpha was skipped. */
static TsFloats sum_of_constant(const TsTaps *taps, TsFloats constant)
{
    const float *lines[2 * TS_MAX_TAP_RADIUS + 2];
    for (int line = 0; line < 2 * taps->radius + 2; line++)
        lines[line] = (const float *)&constant;
    return ts_sum_pair(lines + taps->radius, taps, 0, 1, 0).first[0];
}

static void skip_alpha(Band *band)
{
    TsFloats alpha = sum_of_constant(band->across, sum_of_constant(band->down, ts_splat(1)));
    for (ptrdiff_t x = 0; x < (ptrdiff_t)band->share * STREAMS; x++)
        ts_store(band->sums + (x * RGBA + ALPHA) * BAND, alpha);
    band->summed_channels = ALPHA;
}

/* Sorts the rows up to `end` that are new to the ring, and returns the last translucent one. */
static int sort_rows(TsRing *ring, const TsStage *stage, const TsTile *tile, int end, int last)
{
    for (int y = ring->next_y; y < end; y++) {
        float *row = (float *)ts_ring_row(ring, y);
        for (ptrdiff_t i = 0; i < (ptrdiff_t)ring->view.rect.width * RGBA; i += SORTED_GROUP)
            ts_transpose_quads(row + i, RGBA, row + i, TS_LANES);
        last = ts_row_is_opaque(stage, tile, y) ? last : y;
    }
    return last;
}

static void finish_band(const Band *band, const TsStage *stage, const TsTile *tile, int y, int rows)
{
    TsRect rect = tile->output.rect;
    int count = rect.width * band->channels;
    ptrdiff_t pitch = (ptrdiff_t)ts_row_pitch(count);
    for (ptrdiff_t i = 0; i < count; i += TS_LANES)
        ts_transpose(band->sums + i * BAND, BAND, band->columns + i, pitch);
    for (int row = 0; row < rows; row++)
        ts_store_row(stage, tile, rect.x, y + row, rect.width, band->columns + row * pitch);
}

static bool begin_band(Band *band, TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int channels = stage->channels;
    *band = (Band){&stage->separable.x,
                   &stage->separable.y,
                   channels,
                   .sorted = channels == RGBA && stage->load.premultiply &&
                             tile->output.rect.width >= BLOCK,
                   .summed_channels = channels,
                   .share = 2 * ts_ceil_div(tile->output.rect.width, 2 * STREAMS)};
    int width = band->share * STREAMS + 2 * band->across->radius;
    band->columns = ts_take_rows(worker, width * band->channels, BAND);
    band->sums = ts_take_rows(worker, width * band->channels, BAND);
    band->pixels = (const float **)ts_arena_take(worker->arena, &ts_heap, width * sizeof(float *));
    if (!band->columns || !band->sums || !band->pixels)
        return false;
    for (ptrdiff_t x = 0; x < width; x++)
        band->pixels[x] = band->columns + x * band->channels * BAND;
    return true;
}

TsStatus ts_separable_in_bands(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect, wide = ts_stage_input_rect(stage, rect);
    int halo = 2 * stage->reach_y, last_translucent = wide.y - 1;
    Band band;
    TsRing ring;
    if (!begin_band(&band, worker, stage, tile) ||
        !ts_ring_begin(&ring, worker, stage, &tile->input, wide, BAND + halo))
        return TS_NO_MEMORY;

    for (int y = rect.y; y < rect.y + rect.height; y += BAND) {
        const float *rows[BAND + 2 * TS_MAX_TAP_RADIUS];
        int height = ts_min(rect.y + rect.height - y, BAND);
        if (band.sorted) {
            last_translucent =
                sort_rows(&ring, stage, tile, y + height + stage->reach_y, last_translucent);
            if (last_translucent >= y - stage->reach_y)
                band.summed_channels = RGBA;
            else if (band.summed_channels == RGBA)
                skip_alpha(&band);
        }
        worker->shortcuts |= band.summed_channels < band.channels ? TS_SHORTCUT_OPAQUE : 0;
        ts_ring_rows(&ring, y - stage->reach_y, height + halo, rows);
        for (int row = height; row < BAND; row++)
            rows[row + halo] = rows[0];
        (band.sorted ? sum_sorted_down : sum_down)(&band, rows, wide.width * band.channels);
        sum_across(&band);
        finish_band(&band, stage, tile, y, height);
    }
    return TS_OK;
}
