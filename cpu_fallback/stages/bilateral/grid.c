#include "cpu_fallback/stages/bilateral/grid.h"

#include <stdlib.h>

#include "cpu_fallback/rows/sums.h"

enum {
    PIXELS_PER_FLUSH = 256, /* longer sums of floats drift visibly in 16 bits */
    CHUNK = 256,
};

typedef float Level __attribute__((vector_size(8), aligned(4)));      /* weight, sum */
typedef float TwoLevels __attribute__((vector_size(16), aligned(4))); /* neighbours */

static int space_taps(const TsGrid *grid)
{
    return 2 * grid->shape->space_radius + 1;
}

static int row_floats(const TsGrid *grid)
{
    return (grid->nodes.width + 2 * grid->shape->space_radius) * grid->cell_floats;
}

static float *cell_row(const TsGrid *grid, int row)
{
    return grid->cells +
           (row - grid->nodes.y + grid->shape->space_radius) % space_taps(grid) * grid->pitch;
}

static float *blurred_row(const TsGrid *grid, int row)
{
    return grid->blurred + (row - grid->nodes.y) % 2 * grid->pitch;
}

static TsTaps bell_taps(const float *weights, int radius)
{
    TsTaps taps = {radius, true};
    for (int distance = -radius; distance <= radius; distance++)
        taps.weights[radius + distance] = weights[abs(distance)];
    return taps;
}

/* Blurs `count` floats from `centre` with their neighbours at multiples of `step`. */
static void blur_along(const float *centre, ptrdiff_t step, const float *weights, int radius,
                       int count, float *out)
{
    const float *shifted[2 * TS_MAX_TAP_RADIUS + 1];
    for (int distance = -radius; distance <= radius; distance++)
        shifted[radius + distance] = centre + distance * step;
    TsTaps taps = bell_taps(weights, radius);
    ts_sum_taps(shifted, &taps, count, out);
}

static void add_pixels(const TsGrid *grid, int y)
{
    const TsBilateralGrid shape = *grid->shape;
    int channels = grid->pixels->channels,
        x = (grid->nodes.x - grid->shape->space_radius) * shape.cell;
    const float *values = ts_channel_at(grid->pixels, grid->channel, x, y);
    const float *alphas =
        ts_has_alpha(channels) ? ts_channel_at(grid->pixels, channels - 1, x, y) : NULL;
    int cells = grid->nodes.width + 2 * grid->shape->space_radius, cell_floats = grid->cell_floats;

    /* Cell after cell, as sums into the same one would wait for each other. */
    for (int column = 0; column < shape.cell; column++) {
        float *bins = grid->bins;
        for (int i = column; i < cells * shape.cell; i += shape.cell, bins += cell_floats) {
            float level = ts_grid_level(&shape, values[i]);
            if (!ts_grid_holds(&shape, level))
                continue;
            int below = (int)level;
            Level whole = (Level){1, values[i]} * (alphas ? alphas[i] : 1);
            Level upper = whole * (level - (float)below), *bin = (Level *)bins + below;
            bin[0] += whole - upper;
            bin[1] += upper;
        }
    }
}

/* Gathers a row of cells, blurred along the levels. */
static void gather_cells(const TsGrid *grid, int row)
{
    const TsBilateralGrid *shape = grid->shape;
    int count = row_floats(grid), rows_per_flush = ts_ceil_div(PIXELS_PER_FLUSH, shape->cell);
    float *cells = cell_row(grid, row);
    for (int first = 0; first < shape->cell; first += rows_per_flush) {
        memset(grid->bins, 0, count * sizeof(float));
        for (int y = first; y < ts_min(first + rows_per_flush, shape->cell); y++)
            add_pixels(grid, row * shape->cell + y);
        blur_along(grid->bins, 2, shape->range_weights, shape->range_radius, count,
                   first ? grid->scratch : cells);
        for (int i = 0; first && i < count; i++)
            cells[i] += grid->scratch[i];
    }
}

static void blur_cells(const TsGrid *grid, int row)
{
    const float *weights = grid->shape->space_weights, *rows[2 * TS_GRID_MOST_SPACE_RADIUS + 1];
    for (int tap = 0; tap < space_taps(grid); tap++)
        rows[tap] = cell_row(grid, row - grid->shape->space_radius + tap);
    TsTaps taps = bell_taps(weights, grid->shape->space_radius);
    ts_sum_taps(rows, &taps, row_floats(grid), grid->scratch);
    blur_along(grid->scratch + (ptrdiff_t)grid->shape->space_radius * grid->cell_floats,
               grid->cell_floats, weights, grid->shape->space_radius,
               grid->nodes.width * grid->cell_floats, blurred_row(grid, row));
}

static inline TwoLevels between(TwoLevels from, TwoLevels to, float fraction)
{
    return from + (to - from) * fraction;
}

static inline TwoLevels between_cells(const float *levels, int cell_floats, float fraction)
{
    return between(*(const TwoLevels *)levels, *(const TwoLevels *)(levels + cell_floats),
                   fraction);
}

static void read_pixels(const TsGrid *grid, TsGridPlace down, const float *restrict values,
                        int first, int count, float *restrict out)
{
    const TsBilateralGrid shape = *grid->shape;
    const TsGridPlace *places = grid->places + first;
    const float *upper = blurred_row(grid, down.node), *lower = blurred_row(grid, down.node + 1);
    int offsets[CHUNK], cell_floats = grid->cell_floats;
    float fractions[CHUNK], found[CHUNK][4];

    for (int i = 0; i < count; i++) {
        float level = ts_grid_level(&shape, values[i]);
        bool served = ts_grid_serves(&shape, level);
        int below = (int)(served ? level : 0);
        offsets[i] = (places[i].node - grid->nodes.x) * cell_floats + 2 * below;
        fractions[i] = served ? level - (float)below : NAN;
    }
    for (int i = 0; i < count; i++)
        *(TwoLevels *)found[i] = between(
            between_cells(upper + offsets[i], cell_floats, places[i].fraction),
            between_cells(lower + offsets[i], cell_floats, places[i].fraction), down.fraction);
    for (int i = 0; i < count; i++) {
        float weight = found[i][0] + (found[i][2] - found[i][0]) * fractions[i];
        float sum = found[i][1] + (found[i][3] - found[i][1]) * fractions[i];
        out[i] = weight == 0 ? values[i] : sum / weight;
    }
}

void ts_grid_read(TsGrid *grid, int y, float *out)
{
    TsGridPlace down = ts_grid_place(grid->shape, y);
    for (; grid->next_cell_row <= down.node + 1 + grid->shape->space_radius;
         grid->next_cell_row++) {
        gather_cells(grid, grid->next_cell_row);
        if (grid->next_cell_row - grid->shape->space_radius >= grid->nodes.y)
            blur_cells(grid, grid->next_cell_row - grid->shape->space_radius);
    }
    const float *values = ts_channel_at(grid->pixels, grid->channel, grid->output.x, y);
    for (int first = 0; first < grid->output.width; first += CHUNK)
        read_pixels(grid, down, values + first, first, ts_min(grid->output.width - first, CHUNK),
                    out + first);
}

bool ts_grid_begin(TsGrid *grid, TsWorker *worker, const TsBilateralGrid *shape,
                   const TsChannelRows *pixels, int channel, TsRect output)
{
    *grid = (TsGrid){shape, pixels, channel, output, ts_grid_nodes(shape, output)};
    grid->cell_floats = 2 * (shape->levels + shape->range_radius);
    grid->pitch = ts_row_pitch(row_floats(grid));
    grid->next_cell_row = grid->nodes.y - grid->shape->space_radius;
    grid->cells = ts_take_rows(worker, row_floats(grid), space_taps(grid) + 5);
    grid->places = ts_arena_take(worker->arena, &ts_heap, output.width * sizeof(TsGridPlace));
    if (!grid->cells || !grid->places)
        return false;

    grid->blurred = grid->cells + space_taps(grid) * grid->pitch;
    grid->scratch = grid->blurred + 2 * grid->pitch;
    /* The first cell's blur reads a gap before it. */
    float *gap = grid->scratch + grid->pitch;
    memset(gap, 0, 2 * grid->pitch * sizeof(float));
    grid->bins = gap + (ptrdiff_t)2 * TS_GRID_MOST_RANGE_RADIUS;
    for (int x = 0; x < output.width; x++)
        grid->places[x] = ts_grid_place(shape, output.x + x);
    return true;
}
