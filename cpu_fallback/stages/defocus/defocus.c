/* Each slice is summed into cells, gathered into a veil, and laid over the picture so far: but only
 * around the part of the tile where it has any pixels. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/stages/defocus/cells.h"
#include "cpu_fallback/stages/defocus/gather.h"

/* The picture's sheets: how far its values can be trusted, and those. */
enum { TRUST, VALUES };

enum { MOST_VEIL_SHEETS = TS_VEIL_VALUES + 2 * TS_MOST_CHANNELS };

typedef struct {
    const TsStage *stage;
    const TsView *codes;
    TsSheets values, picture;
    TsSheets cells, veil; /* with room for any slice's */
    TsSheets rows;        /* one for each of a veil's sheets, and a spare */
} Work;

TS_SPECIALISED void copy_strided(const float *restrict from, ptrdiff_t from_step,
                                 float *restrict to, ptrdiff_t to_step, int count)
{
    for (ptrdiff_t i = 0; i < count; i++)
        to[i * to_step] = from[i * from_step];
}

TS_SPECIALISED void trade_as(float *pixels, int channels, float *sheets, ptrdiff_t spacing,
                             int count, bool to_sheets)
{
    for (int c = 0; c < channels; c++)
        if (to_sheets)
            copy_strided(pixels + c, channels, sheets + c * spacing, 1, count);
        else
            copy_strided(sheets + c * spacing, 1, pixels + c, channels, count);
}

/* Between interleaved pixels and a row of each sheet. */
static void trade(float *pixels, int channels, float *sheets, ptrdiff_t spacing, int count,
                  bool to_sheets)
{
    if (channels == 3)
        trade_as(pixels, 3, sheets, spacing, count, to_sheets);
    else if (channels == 4)
        trade_as(pixels, 4, sheets, spacing, count, to_sheets);
    else
        trade_as(pixels, channels, sheets, spacing, count, to_sheets);
}

/* The output's pixels that the slice may reach. */
static TsRect reached_by(const Work *work, const TsSlice *slice)
{
    int reach = ts_slice_reach(slice);
    TsRect around = ts_rect_grow(work->picture.rect, reach, reach);
    int left = around.width, right = -1, top = around.height, bottom = -1;
    unsigned first = (unsigned)slice->first, span = (unsigned)slice->last - first;
    for (int y = 0; y < around.height; y++) {
        const uint16_t *codes = (const uint16_t *)ts_view_at(work->codes, around.x, around.y + y);
        int last = -1;
        for (int x = 0; x < around.width; x++) {
            int outside = -(codes[x] - first > span);
            left = ts_min(left, x | (outside & INT32_MAX));
            last = ts_max(last, x | outside);
        }
        right = ts_max(right, last);
        top = last < 0 ? top : ts_min(top, y);
        bottom = last < 0 ? bottom : y;
    }
    TsRect held = {around.x + left, around.y + top, right - left + 1, bottom - top + 1};
    return right < 0 ? (TsRect){0}
                     : ts_rect_intersect(ts_rect_grow(held, reach, reach), work->picture.rect);
}

/* Writes the pixels from the first cell's centre to the last's. */
TS_SPECIALISED void stretch(const float *restrict cells, int count, int shift, float *restrict out)
{
    int side = 1 << shift;
    for (ptrdiff_t cell = 0; cell < count - 1; cell++)
#pragma GCC unroll 8
        for (int pixel = 0; pixel < side; pixel++) {
            float fraction = ts_cell_fraction(side / 2 + pixel, shift);
            out[cell * side + pixel] = (1 - fraction) * cells[cell] + fraction * cells[cell + 1];
        }
}

/* One of the veil's sheets at the pixels from (x, y). */
static const float *veil_row(const Work *work, int shift, int sheet, int x, int y)
{
    const TsSheets *veil = &work->veil;
    const float *upper = ts_sheet_at(veil, sheet, veil->rect.x, ts_cell_before(y, shift));
    if (shift == 0)
        return upper;
    float *cells = ts_sheet_at(&work->rows, MOST_VEIL_SHEETS, 0, 0);
    float *out = ts_sheet_at(&work->rows, sheet, 0, 0), fraction = ts_cell_fraction(y, shift);
    for (ptrdiff_t i = 0; i < veil->rect.width; i += TS_LANES)
        ts_store(cells + i,
                 (1 - fraction) * ts_load(upper + i) + fraction * ts_load(upper + veil->pitch + i));
    if (shift == 1)
        stretch(cells, veil->rect.width, 1, out);
    else if (shift == 2)
        stretch(cells, veil->rect.width, 2, out);
    else
        stretch(cells, veil->rect.width, 3, out);
    int side = 1 << shift;
    return out + (x - side / 2 - veil->rect.x * side);
}

static void lay_row(const Work *work, const TsSlice *slice, int x, int y, int count)
{
    const TsInts lanes = {TS_EACH_LANE(TS_LANE_INDEX)};
    int channels = work->stage->channels, guesses = slice->sees_behind ? channels : 0;
    const float *veil[MOST_VEIL_SHEETS];
    for (int sheet = 0; sheet < MOST_VEIL_SHEETS; sheet++)
        veil[sheet] = sheet < TS_VEIL_VALUES + channels + guesses
                          ? veil_row(work, slice->shift, sheet, x, y)
                          : work->rows.data;

    for (int i = 0; i < count; i += TS_LANES) {
        TsFloats opacity = ts_load(veil[TS_VEIL_OPACITY] + i);
        TsInts lit = (opacity > 0) & (lanes < count - i);
        if (!ts_any(lit))
            continue;
        float *trusts = ts_sheet_at(&work->picture, TRUST, x + i, y);
        TsFloats trust = ts_load(trusts);
        TsFloats doubt = guesses ? 1 - trust : ts_keep(trust == 0, ts_splat(1));
        TsFloats through = (1 - opacity) / (trust + doubt * opacity);
        TsFloats of_picture = through * trust, of_guess = through * doubt;
        for (int c = 0; c < channels; c++) {
            float *values = ts_sheet_at(&work->picture, VALUES + c, x + i, y);
            TsFloats old = ts_load(values), guess = ts_load(veil[TS_VEIL_VALUES + guesses + c] + i);
            TsFloats sum = ts_load(veil[TS_VEIL_VALUES + c] + i) +
                           ts_keep(of_picture > 0, of_picture * old) +
                           ts_keep(of_guess > 0, of_guess * guess);
            ts_store(values, ts_select(lit, sum, old));
        }
        TsFloats light = ts_keep(lit, ts_load(veil[TS_VEIL_LIGHT] + i));
        ts_store(trusts, ts_lesser(trust + light / TS_ENOUGH_LIGHT, ts_splat(1)));
    }
}

static void lay_slice(Work *work, const TsSlice *slice)
{
    TsRect rect = reached_by(work, slice);
    if (ts_rect_area(rect) == 0)
        return;
    work->veil.rect = ts_cells_around(rect, slice->shift);
    work->cells.rect = ts_rect_grow(work->veil.rect, slice->reach, slice->reach);
    ts_sum_cells(work->stage, slice, &work->values, work->codes, &work->cells, work->rows.data);
    ts_gather_slice(work->stage, slice, &work->cells, &work->veil);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        lay_row(work, slice, rect.x, y, rect.width);
}

static bool take_memory(Work *work, TsWorker *worker, TsRect output)
{
    const TsDefocus *defocus = &work->stage->defocus;
    int channels = work->stage->channels;
    int values = defocus->slices[defocus->slice_count - 1].sees_behind ? 2 * channels : channels;
    TsRect wide = ts_stage_input_rect(work->stage, output), veil = {0}, cells = {0};
    for (int index = 0; index < defocus->slice_count; index++) {
        const TsSlice *slice = &defocus->slices[index];
        TsRect own = ts_cells_around(output, slice->shift);
        veil = ts_rect_union(veil, (TsRect){0, 0, own.width, own.height});
        own = ts_rect_grow(own, slice->reach, slice->reach);
        cells = ts_rect_union(cells, (TsRect){0, 0, own.width, own.height});
    }
    return ts_sheets_take(&work->values, worker, wide, channels) &&
           ts_sheets_take(&work->picture, worker, output, VALUES + channels) &&
           ts_sheets_take(&work->cells, worker, cells, TS_CELL_VALUES + values) &&
           ts_sheets_take(&work->veil, worker, veil, TS_VEIL_VALUES + values) &&
           ts_sheets_take(&work->rows, worker, (TsRect){0, 0, wide.width, 1}, MOST_VEIL_SHEETS + 1);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect, wide = ts_stage_input_rect(stage, rect);
    Work work = {stage, &tile->others[0]};
    if (!take_memory(&work, worker, rect))
        return TS_NO_MEMORY;
    float *pixels = work.rows.data;
    for (int y = wide.y; y < wide.y + wide.height; y++) {
        ts_load_row(stage->load, &tile->input, wide.x, y, wide.width, pixels);
        trade(pixels, stage->channels, ts_sheet_at(&work.values, 0, wide.x, y), work.values.spacing,
              wide.width, true);
    }

    memset(work.picture.data, 0, sizeof(float) * work.picture.spacing * (VALUES + stage->channels));
    for (int index = 0; index < stage->defocus.slice_count; index++) {
        lay_slice(&work, &stage->defocus.slices[index]);
        if (!worker->keep_going(worker, (index + 1.0) / stage->defocus.slice_count))
            return TS_CANCELLED;
    }

    for (int y = rect.y; y < rect.y + rect.height; y++) {
        trade(pixels, stage->channels, ts_sheet_at(&work.picture, VALUES, rect.x, y),
              work.picture.spacing, rect.width, false);
        ts_store_row(stage, tile, rect.x, y, rect.width, pixels);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return 4 + 2 * ts_min(stage->reach_x, 16);
}

static TsSize tile_size(const TsStage *stage)
{
    int side = ts_min(ts_max(4 * stage->reach_x, 256), 768);
    return (TsSize){ts_max(side, 512), side};
}

TS_CPU_METHOD(defocus) = {run, cost, tile_size};
