/* Running sums, down the columns and then along the row. In integers they cannot drift. */
#include "cpu_fallback/stages/box/integers.h"

#include "cpu_fallback/rows/group.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/window_sums.h"

typedef struct {
    const TsStage *stage;
    const TsTile *tile;
    TsRect wide; /* the input */
    int channels;
    bool on_codes;     /* bytes with no curve to undo are summed as they are */
    float column_unit; /* the integer that stands for 1 in `columns` */
    TsUints *columns;
    float *entering, *leaving;
} Box;

/* With fewer channels, the last lanes belong to the next pixel, whose store overwrites them. */
typedef uint32_t PixelSums __attribute__((vector_size(16), aligned(4), may_alias));

/* Colour times alpha, and alpha times its top code. */
TS_SPECIALISED TsInts weighed_codes(const uint8_t *codes, int channels)
{
    TsInts pixels = ts_load_u8(codes);
    if (!ts_has_alpha(channels))
        return pixels;
    TsInts alpha = (TsInts)ts_spread_alpha((TsFloats)pixels, channels);
    return (TsInts)((TsWords)(pixels | (ts_alpha_lanes(channels) & UINT8_MAX)) * (TsWords)alpha);
}

TS_SPECIALISED void slide_codes(const Box *box, int channels, int y, bool leaves)
{
    const uint8_t *entering = ts_view_at(&box->tile->input, box->wide.x, y);
    ptrdiff_t stride = box->tile->input.stride, back = (2 * box->stage->reach_y + 1) * stride;
    TsUints *columns = box->columns;
    for (int line = 0, count = box->wide.width * box->channels; line < count;
         line += TS_CACHE_LINE) {
        __builtin_prefetch(entering + line + stride);
        for (int i = line; i < line + TS_CACHE_LINE; i += TS_LANES) {
            TsInts change = weighed_codes(entering + i, channels);
            if (leaves)
                change -= weighed_codes(entering - back + i, channels);
            *columns++ += (TsUints)change;
        }
    }
}

/* The nearest integers, plus a constant that cancels in any difference. */
static inline TsUints fixed(const float *values, float unit)
{
    return (TsUints)(ts_load(values) * unit + TS_ROUNDER);
}

static void slide_values(const Box *box, int y, bool leaves)
{
    const TsView *input = &box->tile->input;
    float *entering = box->entering, *leaving = box->leaving, unit = box->column_unit;
    ts_load_row(box->stage->load, input, box->wide.x, y, box->wide.width, entering);
    if (leaves)
        ts_load_row(box->stage->load, input, box->wide.x, y - 2 * box->stage->reach_y - 1,
                    box->wide.width, leaving);
    TsUints *columns = box->columns;
    for (int i = 0, count = box->wide.width * box->channels; i < count; i += TS_LANES)
        *columns++ += fixed(entering + i, unit) - fixed(leaving + i, unit);
}

/* Adds row y to the columns, and takes away the row that leaves the window, if one does. */
static void slide_down(const Box *box, int y)
{
    bool leaves = y - box->wide.y > 2 * box->stage->reach_y;
    if (!box->on_codes)
        slide_values(box, y, leaves);
    else if (box->channels == 4)
        slide_codes(box, 4, y, leaves);
    else if (box->channels == 2)
        slide_codes(box, 2, y, leaves);
    else
        slide_codes(box, 1, y, leaves);
}

/* Scales column sums down, so that a window of them fits in an integer too. */
static void average_columns(const Box *box, float *means)
{
    const TsUints *columns = box->columns;
    float scale =
        ts_box_unit(box->stage->reach_x) / box->column_unit / (float)(2 * box->stage->reach_y + 1);
    for (int i = 0, count = box->wide.width * box->channels; i < count; i += TS_LANES)
        ts_store(means + i, (TsFloats)ts_truncate(ts_to_floats((TsInts)*columns++) * scale + 0.5f));
}

static void slide_along(const float *means, ptrdiff_t channels, int side, int width, float *sums)
{
    PixelSums sum = {0};
    const float *entering = means + side * channels;
    for (const float *mean = means; mean < entering; mean += channels)
        sum += *(const PixelSums *)mean;
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < width * channels; i += channels) {
        *(PixelSums *)(sums + i) = sum;
        sum += *(const PixelSums *)(entering + i) - *(const PixelSums *)(means + i);
    }
}

/* Under alpha 0 the division gives NaN, which is stored as 0. */
static void finish_rgba_codes(const float *sums, int count, float whole, uint8_t *out,
                              ptrdiff_t stride)
{
    for (ptrdiff_t i = 0; i < count; i = ts_next_group(i, count)) {
        TsGroup group = ts_group_load(sums + i, TS_F32, 1);
        for (int v = 0; v < TS_GROUP_VECTORS; v++) {
            TsFloats pixels = ts_to_floats((TsInts)group.v[v]);
            group.v[v] =
                pixels / ts_select(ts_alpha_lanes(4), ts_splat(whole), ts_spread_alpha(pixels, 4));
        }
        ts_group_prefetch(out + stride + i, TS_U8);
        ts_group_store(out + i, TS_U8, UINT8_MAX, group);
    }
}

/* `row` holds integer sums on entry, in which `whole` stands for 1. */
static void finish_row(const Box *box, int y, float *row, float whole)
{
    const TsView *output = &box->tile->output;
    TsRect rect = output->rect;
    int count = rect.width * box->channels;
    if (box->on_codes && box->channels == 4 && output->format.sample == TS_U8 &&
        count >= TS_GROUP) {
        finish_rgba_codes(row, count, whole, ts_view_at(output, rect.x, y), output->stride);
        return;
    }
    for (int i = 0; i < count; i += TS_LANES)
        ts_store(row + i, ts_to_floats((TsInts)ts_load(row + i)) * (1 / whole));
    ts_store_row(box->stage, box->tile, rect.x, y, rect.width, row);
}

/* Borrows the entering and leaving rows, which are free until the next slide. */
static void sum_and_finish(const Box *box, int y)
{
    int side = 2 * box->stage->reach_x + 1;
    const float *columns = (const float *)box->columns;
    float unit = box->column_unit * (float)(2 * box->stage->reach_y + 1);
    if (unit > ts_box_unit(box->stage->reach_x)) {
        average_columns(box, box->leaving);
        columns = box->leaving;
        unit = ts_box_unit(box->stage->reach_x);
    }
    slide_along(columns, box->channels, side, box->tile->output.rect.width, box->entering);
    finish_row(box, y, box->entering, unit * (float)side);
}

TsStatus ts_box_of_integers(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsFormat format = tile->input.format;
    Box box = {stage, tile, ts_stage_input_rect(stage, tile->output.rect), format.channels};
    box.on_codes = format.sample == TS_U8 && stage->load.transfer == TS_TRANSFER_NONE;
    float top_code = ts_has_alpha(format.channels) ? UINT8_MAX * UINT8_MAX : UINT8_MAX;
    box.column_unit = box.on_codes ? top_code : ts_box_unit(stage->reach_y);

    size_t pitch = ts_row_pitch(box.wide.width * box.channels);
    float *rows = ts_take_rows(worker, box.wide.width * box.channels, 3);
    if (!rows)
        return TS_NO_MEMORY;
    memset(rows, 0, 3 * pitch * sizeof *rows);
    box.columns = (TsUints *)rows;
    box.entering = rows + pitch;
    box.leaving = rows + 2 * pitch;

    for (int y = box.wide.y; y < box.wide.y + box.wide.height; y++) {
        slide_down(&box, y);
        if (y - box.wide.y >= 2 * stage->reach_y)
            sum_and_finish(&box, y - stage->reach_y);
        if (!ts_keep_going_after(worker, box.wide, y))
            return TS_CANCELLED;
    }
    return TS_OK;
}
