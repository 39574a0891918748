/* One block of the tile at a time goes through all the levels, so that they stay in the cache. The
 * sums of a few rows stay in registers, where each stroke finds most of what the last one loaded.
 */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/store.h"

enum { ROWS = 4, VECTORS = TS_LANES == 16 ? 4 : 2, RUN = VECTORS * TS_LANES, BATCH_STROKES = 16 };

/* In nodes. */
static const TsSize block_size = {256, 128};

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsView values; /* if halved, each of its rows is that row of every dealt plane in turn */
    TsView sums[2];
    float *pixels[2]; /* if halved: rows on their way in or out */
} Work;

/* Some of a level's strokes, and the working values that they read. */
typedef struct {
    const TsView *view;
    const TsStroke *strokes;
    int count;
    bool is_first;
    float scale; /* of the sums so far */
    ptrdiff_t offsets[BATCH_STROKES];
} Batch;

static float *floats_at(const TsView *view, int x, int y)
{
    return (float *)ts_view_at(view, x, y);
}

static ptrdiff_t pitch_of(const TsView *view)
{
    return view->stride / (ptrdiff_t)sizeof(float);
}

/* `length` and `rows` are constants. */
TS_SPECIALISED void add_stroke(TsFloats sums[ROWS][VECTORS], int rows, const float *from,
                               ptrdiff_t pitch, const float *weights, int length)
{
#pragma GCC unroll 8
    for (int read = 0; read < rows + length - 1; read++, from += pitch) {
#pragma GCC unroll 4
        for (ptrdiff_t v = 0; v < VECTORS; v++) {
            TsFloats values = ts_load(from + v * TS_LANES);
#pragma GCC unroll 3
            for (int tap = 0; tap < length; tap++)
                if (read >= tap && read - tap < rows)
                    sums[read - tap][v] = ts_add_product(sums[read - tap][v], weights[tap], values);
        }
    }
}

TS_SPECIALISED void add_rows(const Batch *batch, const TsView *out, int y, int rows)
{
    ptrdiff_t pitch = pitch_of(batch->view), out_pitch = pitch_of(out);
    for (ptrdiff_t at = 0; at < (ptrdiff_t)out->rect.width * out->format.channels; at += RUN) {
        const float *centre = floats_at(batch->view, out->rect.x, y) + at;
        float *target = floats_at(out, out->rect.x, y) + at;
        TsFloats sums[ROWS][VECTORS];
#pragma GCC unroll 8
        for (int row = 0; row < rows; row++)
#pragma GCC unroll 4
            for (ptrdiff_t v = 0; v < VECTORS; v++)
                sums[row][v] = batch->is_first ? ts_splat(0)
                                               : ts_load(target + row * out_pitch + v * TS_LANES);
        for (int index = 0; index < batch->count; index++) {
            const float *from = centre + batch->offsets[index],
                        *weights = batch->strokes[index].weights;
            if (weights[2] > 0)
                add_stroke(sums, rows, from, pitch, weights, 3);
            else if (weights[1] > 0)
                add_stroke(sums, rows, from, pitch, weights, 2);
            else
                add_stroke(sums, rows, from, pitch, weights, 1);
        }
#pragma GCC unroll 8
        for (int row = 0; row < rows; row++)
#pragma GCC unroll 4
            for (ptrdiff_t v = 0; v < VECTORS; v++)
                ts_store(target + row * out_pitch + v * TS_LANES, sums[row][v] * batch->scale);
    }
}

/* Writes whole runs, so `out` has some columns to spare. */
static void add_batch(const Batch *batch, TsView out)
{
    int y = out.rect.y, bottom = y + out.rect.height;
    for (; y + ROWS <= bottom; y += ROWS)
        add_rows(batch, &out, y, ROWS);
    for (; y < bottom; y++)
        add_rows(batch, &out, y, 1);
}

static void locate_strokes(Batch *batch, bool dealt, bool binned)
{
    ptrdiff_t pitch = pitch_of(batch->view), channels = batch->view->format.channels;
    for (int index = 0; index < batch->count; index++) {
        int x = batch->strokes[index].x, y = batch->strokes[index].y;
        batch->offsets[index] =
            (y >> dealt) * pitch + (x >> dealt) * channels +
            (dealt ? ts_dealt_plane(binned, x, y) * (pitch / TS_DEALT_PLANES) : 0);
    }
}

static void sum_level(const Work *work, int index)
{
    const TsSpread *spread = &work->stage->spread;
    const TsSpreadLevel *level = &spread->levels[index];
    int total = level->fresh_count + level->carried_count;
    for (int done = 0, count; done < total; done += count) {
        bool fresh = done < level->fresh_count;
        count = ts_min((fresh ? level->fresh_count : total) - done, BATCH_STROKES);
        bool ends = index == spread->level_count - 1 && done + count == total;
        Batch batch = {fresh ? &work->values : &work->sums[1 - index % 2],
                       spread->strokes + level->first + done, count, done == 0,
                       ends ? spread->scale : 1};
        locate_strokes(&batch, fresh && spread->halved, level->binned);
        add_batch(&batch, work->sums[index % 2]);
    }
}

/* A pixel moves as four floats, whose excess the next one overwrites. */
static void copy_pixels(const float *from, ptrdiff_t from_step, float *to, ptrdiff_t to_step,
                        int count)
{
    for (ptrdiff_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, 4 * sizeof(float));
}

static void deal_row(const Work *work, int y)
{
    TsRect rect = work->values.rect;
    ptrdiff_t channels = work->stage->channels, plane = pitch_of(&work->values) / TS_DEALT_PLANES;
    float *out = floats_at(&work->values, rect.x, y);
    for (int row = 0; row < 2; row++) {
        ts_load_row(work->stage->load, &work->tile->input, 2 * rect.x, 2 * y + row, 2 * rect.width,
                    work->pixels[0]);
        for (int column = 0; column < 2; column++)
            copy_pixels(work->pixels[0] + column * channels, 2 * channels,
                        out + ts_dealt_plane(false, column, row) * plane, channels, rect.width);
    }
    for (float *at = out; at < out + rect.width * channels; at += TS_LANES)
        ts_store(at + TS_BINNED_PLANE * plane,
                 (0.25f * ts_load(at) + 0.25f * ts_load(at + plane)) +
                     (0.25f * ts_load(at + 2 * plane) + 0.25f * ts_load(at + 3 * plane)));
}

static void load_row(const Work *work, int y)
{
    TsRect rect = work->values.rect;
    if (work->stage->spread.halved)
        deal_row(work, y);
    else if (work->values.data != work->tile->input.data)
        ts_load_row(work->stage->load, &work->tile->input, rect.x, y, rect.width,
                    floats_at(&work->values, rect.x, y));
}

static void halfway(const float *one, const float *other, ptrdiff_t count, float *out)
{
    for (ptrdiff_t i = 0; i < count; i += TS_LANES)
        ts_store(out + i, 0.5f * ts_load(one + i) + 0.5f * ts_load(other + i));
}

/* The pixels of row y from the first node on. */
static const float *interpolated(const Work *work, const TsView *nodes, int y)
{
    typedef float Pixel __attribute__((vector_size(4 * sizeof(float))));
    TsRect rect = nodes->rect;
    ptrdiff_t channels = nodes->format.channels;
    float *row = work->pixels[0], *out = work->pixels[1];
    halfway(floats_at(nodes, rect.x, y >> 1), floats_at(nodes, rect.x, (y + 1) >> 1),
            rect.width * channels, row);
    for (ptrdiff_t at = 0; at < rect.width * channels; at += channels) {
        Pixel left, right;
        memcpy(&left, row + at, sizeof left);
        memcpy(&right, row + at + channels, sizeof right);
        right = 0.5f * left + 0.5f * right;
        memcpy(out + 2 * at, &left, sizeof left);
        memcpy(out + 2 * at + channels, &right, sizeof right);
    }
    return out;
}

static void spread_block(Work *work, TsRect block)
{
    const TsSpread *spread = &work->stage->spread;
    for (int index = 0; index < spread->level_count; index++) {
        work->sums[index % 2].rect = ts_spread_rect(spread, index, block);
        sum_level(work, index);
    }
    const TsView *last = &work->sums[(spread->level_count - 1) % 2];
    for (int y = block.y; y < block.y + block.height; y++)
        ts_store_row(work->stage, work->tile, block.x, y, block.width,
                     spread->halved ? interpolated(work, last, y) +
                                          (ptrdiff_t)(block.x & 1) * last->format.channels
                                    : floats_at(last, block.x, y));
}

static bool take_view(TsWorker *worker, TsRect rect, int channels, int planes, TsView *view)
{
    int count = rect.width * channels;
    *view = (TsView){(uint8_t *)ts_take_rows(worker, count, planes * (rect.height + 1)),
                     (ptrdiff_t)(planes * ts_row_pitch(count) * sizeof(float)),
                     rect,
                     {TS_F32, channels}};
    return view->data != NULL;
}

static bool take_memory(Work *work, TsWorker *worker, TsSize block)
{
    const TsStage *stage = work->stage;
    TsRect output = work->tile->output.rect, wide = ts_stage_input_rect(stage, output);
    int channels = stage->channels;
    /* At odd pixels a block needs the most nodes. */
    TsRect largest = ts_spread_rect(&stage->spread, 0,
                                    (TsRect){1, 1, ts_min(block.width, output.width) + 1,
                                             ts_min(block.height, output.height) + 1});
    if (!take_view(worker, largest, channels, 1, &work->sums[0]) ||
        !take_view(worker, largest, channels, 1, &work->sums[1]))
        return false;
    if (stage->spread.halved) {
        work->pixels[0] = ts_take_rows(worker, wide.width * channels, 1);
        work->pixels[1] = ts_take_rows(worker, wide.width * channels, 1);
        return work->pixels[0] && work->pixels[1] &&
               take_view(worker, ts_dealt_rect(wide), channels, TS_DEALT_PLANES, &work->values);
    }
    work->values = work->tile->input;
    return (stage->input_format.sample == TS_F32 && ts_load_is_plain(stage->load)) ||
           take_view(worker, wide, channels, 1, &work->values);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int half = stage->spread.halved;
    TsRect rect = tile->output.rect;
    TsSize block = {block_size.width << half, block_size.height << half};
    Work work = {stage, tile};
    if (!take_memory(&work, worker, block))
        return TS_NO_MEMORY;

    for (int y = rect.y, loaded = work.values.rect.y; y < rect.y + rect.height; y += block.height) {
        int bottom = ts_min(y + block.height, rect.y + rect.height);
        while (loaded < (bottom + stage->reach_y) >> half)
            load_row(&work, loaded++);
        for (int x = rect.x; x < rect.x + rect.width; x += block.width)
            spread_block(&work, ts_rect_intersect((TsRect){x, y, block.width, bottom - y}, rect));
        if (!worker->keep_going(worker, (double)(bottom - rect.y) / rect.height))
            return TS_CANCELLED;
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return 0.8 + (stage->spread.halved ? 0.016 : 0.05) * stage->spread.stroke_count;
}

static TsSize tile_size(const TsStage *stage)
{
    enum { PER_REACH = 6, LONGEST = 2048 };
    return (TsSize){ts_min(ts_max(PER_REACH * stage->reach_x, 1024), LONGEST),
                    ts_min(ts_max(PER_REACH * stage->reach_y, 256), LONGEST / 2)};
}

TS_CPU_METHOD(spread) = {run, cost, tile_size};
