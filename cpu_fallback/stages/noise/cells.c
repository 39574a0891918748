#include "cpu_fallback/stages/noise/cells.h"

#include <stdlib.h>

#include "cpu_fallback/rows/dct.h"

/* A cell's blocks start at 1, 4 and 7 along each axis, so as to meet a JPEG's own in every way. */
enum { FIRST_BLOCK = 1, BLOCK_STEP = 3, BLOCKS_ALONG = 3, BLOCKS = BLOCKS_ALONG * BLOCKS_ALONG };

/* Noise leaves no patch this large all of one colour. Clipping and drawing do. */
enum { PATCH = 4 };

/* Where fewer of the cells are without such a patch, those are a drawing's details. */
static const float least_noisy_share = 0.08f;

typedef struct {
    float at[3][TS_CELL][TS_CELL];
} Opponents;

static bool is_known(const TsView *cell)
{
    int channels = cell->format.channels;
    for (int y = 0; ts_has_alpha(channels) && y < TS_CELL; y++)
        for (int x = 0; x < TS_CELL; x++)
            if (((const float *)ts_view_at(cell, x, y))[channels - 1] == 0)
                return false;
    return true;
}

static bool is_flat(const TsView *cell, int left, int top)
{
    for (int y = top; y < top + PATCH; y++)
        for (int x = left; x < left + PATCH; x++)
            if (memcmp(ts_view_at(cell, x, y), ts_view_at(cell, left, top),
                       ts_pixel_bytes(cell->format)) != 0)
                return false;
    return true;
}

static bool has_flat_patch(const TsView *cell)
{
    for (int y = 0; y < TS_CELL; y += PATCH)
        for (int x = 0; x < TS_CELL; x += PATCH)
            if (is_flat(cell, x, y))
                return true;
    return false;
}

/* Returns the mean brightness. */
static float load_opponents(const TsView *cell, Opponents *out)
{
    double sum = 0;
    for (int y = 0; y < TS_CELL; y++) {
        for (int x = 0; x < TS_CELL; x++) {
            const float *pixel = (const float *)ts_view_at(cell, x, y);
            out->at[0][y][x] = pixel[0];
            if (cell->format.channels >= 3) {
                out->at[0][y][x] = TS_OPPONENT_0 * (pixel[0] + pixel[2] + pixel[1]);
                out->at[1][y][x] = TS_OPPONENT_1 * (pixel[0] - pixel[2]);
                out->at[2][y][x] = TS_OPPONENT_2 * (pixel[0] + pixel[2] - 2 * pixel[1]);
            }
            sum += out->at[0][y][x];
        }
    }
    return (float)(sum / (TS_CELL * TS_CELL));
}

/* A lane is a block. */
static void add_energies(float pixels[TS_CELL][TS_CELL], int first, float *energies)
{
    TsFloats blocks[TS_FREQUENCIES] = {0};
    int count = ts_min(BLOCKS - first, TS_LANES);
    for (int lane = 0; lane < count; lane++) {
        int left = FIRST_BLOCK + (first + lane) % BLOCKS_ALONG * BLOCK_STEP;
        int top = FIRST_BLOCK + (first + lane) / BLOCKS_ALONG * BLOCK_STEP;
        for (int y = 0; y < TS_BLOCK; y++)
            for (int x = 0; x < TS_BLOCK; x++)
                blocks[y * TS_BLOCK + x][lane] = pixels[top + y][left + x];
    }
    ts_block_dct(blocks, 1);
    for (int lane = 0; lane < count; lane++)
        for (int frequency = 1; frequency < TS_FREQUENCIES; frequency++)
            energies[frequency] +=
                blocks[frequency][lane] * blocks[frequency][lane] * (1.0f / BLOCKS);
}

static TsCell measure(const TsView *view)
{
    Opponents opponents;
    TsCell cell = {load_opponents(view, &opponents)};
    for (int channel = 0; channel < ts_colour_channels(view->format.channels); channel++)
        for (int first = 0; first < BLOCKS; first += TS_LANES)
            add_energies(opponents.at[channel], first, cell.energies[channel]);
    return cell;
}

static int by_brightness(const void *a, const void *b)
{
    float first = ((const TsCell *)a)->brightness, second = ((const TsCell *)b)->brightness;
    return (first > second) - (first < second);
}

bool ts_cells_measure(TsCells *cells, TsWorker *worker, const TsView *mosaic)
{
    size_t most = (size_t)ts_rect_area(mosaic->rect) / ((size_t)TS_CELL * TS_CELL);
    *cells = (TsCells){ts_arena_take(worker->arena, &ts_heap, most * sizeof(TsCell)),
                       .channels = ts_colour_channels(mosaic->format.channels)};
    if (!cells->at)
        return false;
    int known = 0;
    for (int y = 0; y < mosaic->rect.height; y += TS_CELL) {
        for (int x = 0; x < mosaic->rect.width; x += TS_CELL) {
            TsView cell = {
                ts_view_at(mosaic, x, y), mosaic->stride, {0, 0, TS_CELL, TS_CELL}, mosaic->format};
            if (!is_known(&cell))
                continue;
            known++;
            if (!has_flat_patch(&cell))
                cells->at[cells->count++] = measure(&cell);
        }
    }
    if ((float)cells->count < least_noisy_share * (float)known)
        cells->count = 0;
    qsort(cells->at, cells->count, sizeof *cells->at, by_brightness);
    return true;
}
