#include "cpu_fallback/stages/canny/hysteresis.h"

#include "core/stages/canny.h"

/* Neighbours are numbered in reading order, with the pixel itself as the middle one of nine. */
enum { NEIGHBOURS = 9, WAY_SHIFT = 1 };
static const int step_x[NEIGHBOURS] = {-1, 0, 1, -1, 0, 1, -1, 0, 1};
static const int step_y[NEIGHBOURS] = {-1, -1, -1, 0, 0, 0, 1, 1, 1};

/* Coordinates count from the view's corner. */
static uint8_t *cell_at(const TsView *grid, int x, int y)
{
    return grid->data + y * grid->stride + x;
}

/* Bit n tells whether neighbour n has the grade. */
TS_SPECIALISED unsigned neighbours_with(const TsView *grid, int x, int y, int grade)
{
    unsigned width = (unsigned)grid->rect.width, height = (unsigned)grid->rect.height, found = 0;
    if (x > 0 && y > 0 && x + 1U < width && y + 1U < height) {
#pragma GCC unroll 9
        for (int n = 0; n < NEIGHBOURS; n++)
            found |= (unsigned)!!(*cell_at(grid, x + step_x[n], y + step_y[n]) & grade) << n;
        return found;
    }
    for (int n = 0; n < NEIGHBOURS; n++)
        if ((unsigned)(x + step_x[n]) < width && (unsigned)(y + step_y[n]) < height)
            found |= (unsigned)!!(*cell_at(grid, x + step_x[n], y + step_y[n]) & grade) << n;
    return found;
}

/* A depth-first walk over the candidates, each of which notes the way by which it was entered. That
 * is the walk's stack, so no chain is too long. It goes back only while a fork is unexplored. */
static void follow(const TsView *grid, int x, int y)
{
    *cell_at(grid, x, y) = TS_CANNY_EDGE;
    int64_t depth = 0, first_fork = INT64_MAX;
    for (;;) {
        unsigned ways = neighbours_with(grid, x, y, TS_CANNY_CANDIDATE);
        if (depth <= first_fork)
            first_fork = ways & (ways - 1) ? depth : INT64_MAX;
        if (ways) {
            int way = __builtin_ctz(ways);
            x += step_x[way];
            y += step_y[way];
            *cell_at(grid, x, y) = (uint8_t)(TS_CANNY_EDGE | way << WAY_SHIFT);
            depth++;
        } else if (first_fork < depth) {
            int way = (*cell_at(grid, x, y) & ~TS_CANNY_EDGE) >> WAY_SHIFT;
            x -= step_x[way];
            y -= step_y[way];
            depth--;
        } else {
            return;
        }
    }
}

static void follow_if_joined(const TsView *grid, int x, int y)
{
    if (*cell_at(grid, x, y) == TS_CANNY_CANDIDATE && neighbours_with(grid, x, y, TS_CANNY_EDGE))
        follow(grid, x, y);
}

/* Bit i tells whether cell x + i, in none of the outer columns, is a candidate beside an edge. */
static uint64_t joined_candidates(const uint8_t *const rows[3], int x)
{
    TsBytes around = {0};
    for (int n = 0; n < NEIGHBOURS; n++)
        around |= (TsBytes)ts_load(rows[1 + step_y[n]] + x + step_x[n]);
    TsBytes joined = around & (TsBytes)((TsBytes)ts_load(rows[1] + x) == TS_CANNY_CANDIDATE);
    return ts_byte_bits(joined);
}

static void link_row(const TsView *grid, int y)
{
    int width = grid->rect.width, last_start = width - 1 - TS_VECTOR_BYTES;
    if (last_start < 1) {
        for (int x = 0; x < width; x++)
            follow_if_joined(grid, x, y);
        return;
    }
    const uint8_t *const rows[3] = {cell_at(grid, 0, ts_max(y - 1, 0)), cell_at(grid, 0, y),
                                    cell_at(grid, 0, ts_min(y + 1, grid->rect.height - 1))};
    follow_if_joined(grid, 0, y);
    for (int next = 1; next < width - 1; next += TS_VECTOR_BYTES) {
        int start = ts_min(next, last_start);
        for (uint64_t joined = joined_candidates(rows, start); joined; joined &= joined - 1)
            if (rows[1][start + __builtin_ctzll(joined)] == TS_CANNY_CANDIDATE)
                follow(grid, start + __builtin_ctzll(joined), y);
    }
    follow_if_joined(grid, width - 1, y);
}

void ts_link_edges(const TsView *grid)
{
    /* A copy, which the compiler knows that no store to a cell can change. */
    const TsView view = *grid;
    for (int y = 0; y < view.rect.height; y++)
        link_row(&view, y);
}
