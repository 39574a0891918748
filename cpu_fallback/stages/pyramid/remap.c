/* A strip, one vector wide, runs down a band of rows. So the tones of its nodes are turned into
 * vectors once for all the rows that they reach. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/splines.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/transpose.h"

enum { TAPS = 4, BAND_ROWS = 64 };

/* A TsTones in each lane. */
typedef struct {
    TsFloats mean, inner, outer, change, mean_share, inner_share, outer_share, unused;
} Tones;

typedef struct {
    int first;
    float weights[TAPS];
} Taps;

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsRect rect, nodes;
    Taps down[BAND_ROWS];
    TsTones *tones; /* of `nodes` */
    float *values;  /* of `rect`: the fine level, and then its change */
    float *loaded;
    size_t pitch;
} Band;

typedef struct {
    int firsts[TS_LANES]; /* from the band's first column of nodes */
    TsFloats weights[TAPS];
    Tones tones[TAPS][TAPS]; /* a ring of rows of nodes */
} Strip;

static void find_tones(const Band *band)
{
    const TsTile *tile = band->tile;
    const TsRemap remap = band->stage->remap;
    TsRect nodes = band->nodes;
    TsTones *tones = band->tones;
    for (int y = nodes.y; y < nodes.y + nodes.height; y++) {
        const TsSummary *summaries = (const TsSummary *)ts_view_at(&tile->input, nodes.x, y);
        const float *changes =
            remap.from_top ? NULL
                           : (const float *)ts_view_at(&tile->others[TS_REMAP_CHANGE], nodes.x, y);
        for (int x = 0; x < nodes.width; x++)
            *tones++ = ts_tones(summaries[x], changes ? changes[x] : 0, remap);
    }
}

static void load_fine_row(const Band *band, int y, float *values)
{
    const TsView *fine = &band->tile->others[TS_REMAP_FINE];
    TsLoad load = band->stage->other_loads[TS_REMAP_FINE];
    ptrdiff_t channels = ts_working_channels(load, fine->format);
    ts_load_row(load, fine, band->rect.x, y, band->rect.width,
                channels == 1 ? values : band->loaded);
    for (ptrdiff_t x = 0; channels > 1 && x < band->rect.width; x++)
        values[x] = band->loaded[x * channels];
}

static void begin_strip(Strip *strip, const Band *band, int column)
{
    for (int lane = 0; lane < TS_LANES; lane++) {
        float weights[TAPS] = {0};
        int x = band->rect.x + ts_min(column + lane, band->rect.width - 1);
        strip->firsts[lane] =
            ts_spline_weights(band->stage->resample.x, x, weights) - band->nodes.x;
        for (int k = 0; k < TAPS; k++)
            strip->weights[k][lane] = weights[k];
    }
}

/* The weights across go into the shares and the change. */
static void gather_tones(Strip *strip, const Band *band, int row)
{
    const TsTones *nodes = band->tones + (ptrdiff_t)row * band->nodes.width;
    for (int k = 0; k < band->stage->resample.x.tap_count; k++) {
        const float *places[TS_LANES];
        for (int lane = 0; lane < TS_LANES; lane++)
            places[lane] = (const float *)&nodes[strip->firsts[lane] + k];
        Tones *tones = &strip->tones[row % TAPS][k];
        ts_gather_quads(places, 0, (float *)tones, TS_LANES);
        ts_gather_quads(places, 4, (float *)tones + (ptrdiff_t)4 * TS_LANES, TS_LANES);
        TsFloats weight = strip->weights[k], share = weight * band->stage->remap.cutoff;
        tones->change *= weight;
        tones->mean_share *= share;
        tones->inner_share *= share;
        tones->outer_share *= share;
    }
}

static inline TsFloats detail(TsFloats difference)
{
    TsFloats fade = ts_greater(1 - difference * difference, ts_splat(0));
    return difference * fade * (fade * fade);
}

static inline TsFloats change_from_row(const Tones *row, int count, TsFloats values, float scale)
{
    TsFloats sum = {0};
    for (const Tones *tones = row; tones < row + count; tones++) {
        TsFloats distance = (values - tones->mean) * scale;
        sum += tones->change + tones->mean_share * detail(distance) +
               tones->inner_share * detail(distance - tones->inner) +
               tones->outer_share * detail(distance - tones->outer);
    }
    return sum;
}

static void remap_strip(const Band *band, int column)
{
    const TsResample *taps = &band->stage->resample;
    const TsFloats far = ts_splat(2 * TS_LARGEST_SUMMARISED);
    float scale = 1 / band->stage->remap.cutoff;
    Strip strip;
    begin_strip(&strip, band, column);
    for (int y = 0, gathered = 0; y < band->rect.height; y++) {
        const Taps *down = &band->down[y];
        for (; gathered < down->first + taps->y.tap_count; gathered++)
            gather_tones(&strip, band, gathered);
        float *place = band->values + y * band->pitch + column;
        TsFloats values = ts_greater(ts_lesser(ts_load(place), far), -far), sum = {0};
        for (int k = 0; k < taps->y.tap_count; k++)
            sum += down->weights[k] * change_from_row(strip.tones[(down->first + k) % TAPS],
                                                      taps->x.tap_count, values, scale);
        ts_store(place, sum);
    }
}

static void remap_band(Band *band)
{
    TsRect rect = band->rect;
    band->nodes = ts_stage_input_rect(band->stage, rect);
    find_tones(band);
    for (int y = 0; y < rect.height; y++) {
        Taps *down = &band->down[y];
        down->first =
            ts_spline_weights(band->stage->resample.y, rect.y + y, down->weights) - band->nodes.y;
        load_fine_row(band, rect.y + y, band->values + y * band->pitch);
    }
    for (int column = 0; column < rect.width; column += TS_LANES)
        remap_strip(band, column);
    for (int y = 0; y < rect.height; y++)
        ts_store_row(band->stage, band->tile, rect.x, rect.y + y, rect.width,
                     band->values + y * band->pitch);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect, nodes = ts_stage_input_rect(stage, rect);
    size_t node_rows = ts_min(nodes.height, BAND_ROWS + TAPS);
    Band band = {stage, tile, .pitch = ts_row_pitch(rect.width)};
    band.tones = ts_arena_take(worker->arena, &ts_heap, sizeof(TsTones) * nodes.width * node_rows);
    band.values = ts_take_rows(worker, rect.width, ts_min(rect.height, BAND_ROWS));
    band.loaded = ts_take_rows(worker, rect.width * tile->input.format.channels, 1);
    if (!band.tones || !band.values || !band.loaded)
        return TS_NO_MEMORY;
    for (int y = rect.y; y < rect.y + rect.height; y += BAND_ROWS) {
        band.rect = ts_rect_intersect(rect, (TsRect){rect.x, y, rect.width, BAND_ROWS});
        remap_band(&band);
    }
    return TS_OK;
}

/* The work is the same for any number of channels in the output. */
static double cost(const TsStage *stage)
{
    return 15.0 / stage->output_format.channels;
}

TS_CPU_METHOD(remap) = {run, cost};
