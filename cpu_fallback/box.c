/* Integer layers take running sums in integers, which cannot drift. Float layers, whose values have
 * no bounds, take sums that never subtract. */
#include "cpu_fallback/stages.h"
#include "cpu_fallback/window_sums.h"

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsRect wide; /* the input */
    int samples; /* in one of its rows */
    float *entering, *leaving, *values;
} Box;

/* With fewer channels, the last lanes belong to the next pixel, whose store overwrites them. */
typedef uint32_t PixelSums __attribute__((vector_size(16), aligned(4), may_alias));

static void load(const Box *box, int y, float *out)
{
    ts_load_row(box->stage, &box->tile->input, box->wide.x, y, box->wide.width, out);
}

static void finish(const Box *box, int y)
{
    TsRect rect = box->tile->output.rect;
    ts_finish_row(box->stage, box->tile, rect.x, y, rect.width, box->values);
}

/* The nearest integers, plus a constant that cancels in any difference. */
static inline TsUints fixed(TsFloats values, float unit)
{
    return (TsUints)(values * unit + TS_ROUNDER);
}

static void slide_down(const Box *box, TsUints *columns)
{
    float unit = ts_box_unit(box->stage->reach_y);
    const float *entering = box->entering, *leaving = box->leaving;
    for (int i = 0, count = box->samples; i < count; i += TS_LANES)
        *columns++ += fixed(ts_load(entering + i), unit) - fixed(ts_load(leaving + i), unit);
}

static void slide_along(const uint32_t *columns, ptrdiff_t channels, int side, int width,
                        uint32_t *out)
{
    PixelSums sum = {0};
    const uint32_t *entering = columns + side * channels;
    for (const uint32_t *column = columns; column < entering; column += channels)
        sum += *(const PixelSums *)column;
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < width * channels; i += channels) {
        *(PixelSums *)(out + i) = sum;
        sum += *(const PixelSums *)(entering + i) - *(const PixelSums *)(columns + i);
    }
}

/* Column sums become means first, so that a window of them fits in an integer too. */
static void average_columns(const Box *box, const TsUints *columns)
{
    int radius_x = box->stage->reach_x, radius_y = box->stage->reach_y;
    int channels = box->tile->input.format.channels, width = box->tile->output.rect.width;
    float unit = ts_box_unit(radius_x);
    float to_unit = unit / ts_box_unit(radius_y) / (float)(2 * radius_y + 1);
    float to_value = 1 / (unit * (float)(2 * radius_x + 1));
    float *means = box->entering, *values = box->values;

    for (int i = 0, count = box->samples; i < count; i += TS_LANES)
        ts_store(means + i,
                 (TsFloats)ts_truncate(ts_to_floats((TsInts)*columns++) * to_unit + 0.5f));
    slide_along((uint32_t *)means, channels, 2 * radius_x + 1, width, (uint32_t *)values);
    for (int i = 0; i < width * channels; i += TS_LANES)
        ts_store(values + i, ts_to_floats((TsInts)ts_load(values + i)) * to_value);
}

static TsStatus run_on_integers(TsWorker *worker, const Box *box)
{
    int radius = box->stage->reach_y;
    TsUints *columns = (TsUints *)ts_take_rows(worker, box->samples, 1);
    if (!columns)
        return TS_NO_MEMORY;
    memset(columns, 0, ts_row_pitch(box->samples) * sizeof(uint32_t));
    memset(box->leaving, 0, ts_row_pitch(box->samples) * sizeof(float));

    for (int y = box->wide.y; y < box->wide.y + box->wide.height; y++) {
        load(box, y, box->entering);
        if (y - box->wide.y > 2 * radius)
            load(box, y - 2 * radius - 1, box->leaving);
        slide_down(box, columns);
        if (y - box->wide.y >= 2 * radius) {
            average_columns(box, columns);
            finish(box, y - radius);
        }
        if (!ts_keep_going_after(worker, box->wide, y))
            return TS_CANCELLED;
    }
    return TS_OK;
}

static void load_terms(const TsWindowSums *sums, int y, double *row)
{
    const Box *box = sums->context;
    load(box, y, box->entering);
    for (int i = 0; i < box->samples; i++)
        row[i] = box->entering[i];
}

static TsStatus run_on_floats(TsWorker *worker, Box *box)
{
    TsRect rect = box->tile->output.rect;
    TsWindowSums sums = {
        .output = rect,
        .radius_x = box->stage->reach_x,
        .radius_y = box->stage->reach_y,
        .channels = box->tile->input.format.channels,
        .planes = 1,
        .terms = load_terms,
        .context = box,
    };
    if (!ts_window_sums_begin(&sums, worker))
        return TS_NO_MEMORY;

    double share = 1.0 / ((2 * sums.radius_x + 1) * (2 * sums.radius_y + 1));
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const double *row = ts_window_sums_next(&sums);
        for (int i = 0; i < rect.width * sums.channels; i++)
            box->values[i] = (float)(row[i] * share);
        finish(box, y);
        if (!ts_keep_going_after(worker, rect, y))
            return TS_CANCELLED;
    }
    return TS_OK;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    Box box = {stage, tile, ts_stage_input_rect(stage, tile->output.rect)};
    box.samples = box.wide.width * tile->input.format.channels;
    box.entering = ts_take_rows(worker, box.samples, 1);
    box.leaving = ts_take_rows(worker, box.samples, 1);
    box.values = ts_take_rows(worker, box.samples, 1);
    if (!box.entering || !box.leaving || !box.values)
        return TS_NO_MEMORY;
    return tile->input.format.sample == TS_F32 ? run_on_floats(worker, &box)
                                               : run_on_integers(worker, &box);
}

static double cost(const TsStage *stage)
{
    (void)stage;
    return 1.2;
}

const TsCpuStage TS_PER_SET(ts_cpu_box) = {run, cost, ts_window_tile};
