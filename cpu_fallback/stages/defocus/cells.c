#include "cpu_fallback/stages/defocus/cells.h"

#define EVEN(lane) (2 * (lane))
#define ODD(lane) (2 * (lane) + 1)

typedef enum { ONES, OFFSETS_FROM_FOCUS, VALUES } Term;

/* One row of cells. */
typedef struct {
    const TsSheets *values;
    const TsView *codes;
    TsRect pixels;
    float focus, *scratch;
} Row;

/* Each cell's mean of a term, which counts as 0 outside the codes from `first` to `last`. */
TS_SPECIALISED void average(const Row *row, Term term, int channel, int first, int last, float *out)
{
    TsRect pixels = row->pixels;
    int side = pixels.height;
    float *sums = side == 1 ? out : row->scratch, share = 1 / (float)(side * side);
    const uint8_t *codes = ts_view_at(row->codes, pixels.x, pixels.y);
    const float *values = ts_sheet_at(row->values, channel, pixels.x, pixels.y);
    for (ptrdiff_t x = 0; x < pixels.width; x += TS_LANES) {
        TsFloats sum = {0};
        for (int y = 0; y < side; y++) {
            TsInts code = ts_load_u16(codes + y * row->codes->stride + 2 * x);
            TsFloats value = term == VALUES ? ts_load(values + y * row->values->pitch + x)
                             : term == ONES ? ts_splat(1)
                                            : ts_abs(ts_to_floats(code) - row->focus);
            sum += ts_keep((TsUints)(code - first) <= (uint32_t)(last - first), value * share);
        }
        ts_store(sums + x, sum);
    }
    for (int count = pixels.width / 2; side > 1; side /= 2, count /= 2)
        for (ptrdiff_t x = 0; x < count; x += TS_LANES) {
            TsFloats left = ts_load(sums + 2 * x), right = ts_load(sums + 2 * x + TS_LANES);
            ts_store((side == 2 ? out : sums) + x,
                     __builtin_shufflevector(left, right, TS_EACH_LANE(EVEN)) +
                         __builtin_shufflevector(left, right, TS_EACH_LANE(ODD)));
        }
}

static void divide_by_areas(const TsStage *stage, const TsSlice *slice, const TsSheets *cells,
                            int y)
{
    float *restrict radii = ts_sheet_at(cells, TS_CELL_RADIUS, cells->rect.x, y);
    float *restrict shares = ts_sheet_at(cells, TS_CELL_SHARE, cells->rect.x, y);
    float unit_area = stage->defocus.area, per_code = slice->per_code;
    int width = cells->rect.width;
    for (int x = 0; x < width; x++) {
        radii[x] = shares[x] > 0 ? radii[x] / shares[x] * per_code : TS_NO_RADIUS;
        shares[x] /= ts_defocus_area(unit_area, radii[x]);
    }
    for (int c = 0; c < stage->channels; c++) {
        float *restrict values = ts_sheet_at(cells, TS_CELL_VALUES + c, cells->rect.x, y);
        for (int x = 0; x < width; x++)
            values[x] /= ts_defocus_area(unit_area, radii[x]);
    }
}

void ts_sum_cells(const TsStage *stage, const TsSlice *slice, const TsSheets *values,
                  const TsView *codes, const TsSheets *cells, float *row)
{
    TsRect rect = cells->rect;
    int side = 1 << slice->shift, first = slice->first, last = slice->last;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        Row line = {values,
                    codes,
                    {rect.x * side, y * side, rect.width * side, side},
                    stage->defocus.focus,
                    row};
        float *out = ts_sheet_at(cells, 0, rect.x, y);
        ptrdiff_t sheet = cells->spacing;
        average(&line, OFFSETS_FROM_FOCUS, 0, first, last, out + TS_CELL_RADIUS * sheet);
        average(&line, ONES, 0, first, last, out + TS_CELL_SHARE * sheet);
        average(&line, ONES, 0, 0, first - 1, out + TS_CELL_BEHIND * sheet);
        for (int c = 0; c < stage->channels; c++) {
            float *own = out + (TS_CELL_VALUES + c) * sheet;
            average(&line, VALUES, c, first, last, own);
            if (slice->sees_behind)
                average(&line, VALUES, c, 0, first - 1, own + stage->channels * sheet);
        }
        divide_by_areas(stage, slice, cells, y);
    }
}
