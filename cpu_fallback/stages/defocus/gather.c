/* Each block first looks at what lies within reach, and takes only the taps that this needs. */
#include "cpu_fallback/stages/defocus/gather.h"

#include "cpu_fallback/stages/defocus/cells.h"

enum { BLOCK_ROWS = 8 };

typedef struct {
    const TsSheets *cells;
    const TsApertureTap *taps;
    int own_count, behind_count;
    float area;
} Window;

typedef struct {
    TsFloats weight, values[TS_MOST_CHANNELS];
} Sums;

static float largest_in(const TsSheets *cells, int sheet, TsRect rect)
{
    const TsInts lanes = {TS_EACH_LANE(TS_LANE_INDEX)};
    TsFloats most = ts_splat(TS_NO_RADIUS);
    for (int x = 0; x < rect.width; x += TS_LANES) {
        TsFloats column = most;
        const float *at = ts_sheet_at(cells, sheet, rect.x + x, rect.y);
        for (int y = 0; y < rect.height; y++)
            column = ts_greater(ts_load(at + y * cells->pitch), column);
        most = ts_select(lanes < rect.width - x, column, most);
    }
    float largest = most[0];
    for (int lane = 1; lane < TS_LANES; lane++)
        largest = most[lane] > largest ? most[lane] : largest;
    return largest;
}

static Window window_of(const TsDefocus *defocus, const TsSlice *slice, const TsSheets *cells,
                        TsRect block)
{
    TsRect around = ts_rect_grow(block, slice->reach, slice->reach);
    float edge = largest_in(cells, TS_CELL_RADIUS, around) + 0.5f;
    int count = 0;
    for (int step = 1 << 13; step; step /= 2)
        if (count + step <= slice->tap_count && defocus->taps[count + step - 1].distance < edge)
            count += step;
    bool hides = count && largest_in(cells, TS_CELL_BEHIND, around) > 0;
    return (Window){cells, defocus->taps, count, hides ? count : 0, defocus->area};
}

/* What is out of reach must not count even as 0 times a NaN. */
TS_SPECIALISED TsFloats add_tap(Sums *sums, TsFloats beyond, const float *weights,
                                const float *values, ptrdiff_t spacing, int channels)
{
    TsInts reached = beyond > 0;
    TsFloats weight = ts_lesser(ts_greater(beyond, ts_splat(0)), ts_splat(1));
    TsFloats share = ts_load_once(weights);
    sums->weight += weight * share;
#pragma GCC unroll 4
    for (int c = 0; c < channels; c++)
        sums->values[c] += weight * ts_keep(reached, ts_load(values + c * spacing));
    return weight * share;
}

/* Also finds the mean radius of the light that falls here. */
TS_SPECIALISED Sums gather_own(const Window *window, const float *centre, int channels,
                               TsFloats *radius)
{
    ptrdiff_t pitch = window->cells->pitch, sheet = window->cells->spacing;
    Sums sums = {0};
    TsFloats radii = {0};
    for (const TsApertureTap *tap = window->taps; tap < window->taps + window->own_count; tap++) {
        const float *cell = centre + tap->y * pitch + tap->x;
        TsFloats own = ts_load_once(cell + TS_CELL_RADIUS * sheet);
        radii += own * add_tap(&sums, own - (tap->distance - 0.5f), cell + TS_CELL_SHARE * sheet,
                               cell + TS_CELL_VALUES * sheet, sheet, channels);
    }
    *radius = radii / sums.weight;
    return sums;
}

/* `seen` is 0 for the weight alone, and otherwise the channels. */
TS_SPECIALISED Sums gather_behind(const Window *window, const float *centre, int seen,
                                  TsFloats radius)
{
    ptrdiff_t pitch = window->cells->pitch, sheet = window->cells->spacing;
    Sums sums = {0};
    for (const TsApertureTap *tap = window->taps; tap < window->taps + window->behind_count;
         tap++) {
        const float *cell = centre + tap->y * pitch + tap->x;
        add_tap(&sums, radius - (tap->distance - 0.5f), cell + TS_CELL_BEHIND * sheet,
                cell + (TS_CELL_VALUES + seen) * sheet, sheet, seen);
    }
    return sums;
}

TS_SPECIALISED void gather_vector(const Window *window, const float *centre, int channels,
                                  bool sees_behind, float *out, ptrdiff_t sheet)
{
    TsFloats radius;
    Sums own = gather_own(window, centre, channels, &radius), behind = {0};
    TsInts lit = own.weight > 0;
    if (ts_any(lit))
        behind = sees_behind ? gather_behind(window, centre, channels, radius)
                             : gather_behind(window, centre, 0, radius);
    TsFloats area = ts_select(radius > 0, window->area * (radius * radius + 1.0f / 12),
                              ts_splat(ts_defocus_area(window->area, 0)));
    TsFloats total = own.weight + behind.weight / area, opacity = ts_keep(lit, own.weight / total);
    ts_store(out + TS_VEIL_LIGHT * sheet, own.weight);
    ts_store(out + TS_VEIL_OPACITY * sheet, opacity);
    for (int c = 0; c < channels; c++) {
        TsFloats value = ts_keep(lit, own.values[c] / total);
        ts_store(out + (TS_VEIL_VALUES + c) * sheet, value);
        if (sees_behind)
            ts_store(out + (TS_VEIL_VALUES + channels + c) * sheet,
                     ts_select(lit & (behind.weight > 0),
                               behind.values[c] / behind.weight * opacity, value));
    }
}

TS_SPECIALISED void gather(const TsStage *stage, const TsSlice *slice, const TsSheets *cells,
                           const TsSheets *veil, int channels)
{
    TsRect rect = veil->rect;
    for (int top = rect.y; top < rect.y + rect.height; top += BLOCK_ROWS)
        for (int x = rect.x; x < rect.x + rect.width; x += TS_LANES) {
            TsRect block = ts_rect_intersect((TsRect){x, top, TS_LANES, BLOCK_ROWS}, rect);
            Window window = window_of(&stage->defocus, slice, cells, block);
            for (int y = top; y < top + block.height; y++)
                gather_vector(&window, ts_sheet_at(cells, 0, x, y), channels, slice->sees_behind,
                              ts_sheet_at(veil, 0, x, y), veil->spacing);
        }
}

void ts_gather_slice(const TsStage *stage, const TsSlice *slice, const TsSheets *cells,
                     const TsSheets *veil)
{
    if (stage->channels == 1)
        gather(stage, slice, cells, veil, 1);
    else if (stage->channels == 2)
        gather(stage, slice, cells, veil, 2);
    else if (stage->channels == 3)
        gather(stage, slice, cells, veil, 3);
    else
        gather(stage, slice, cells, veil, 4);
}
