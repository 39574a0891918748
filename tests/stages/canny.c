/* Canny's linking pass alone, on grids that no photograph would give, against a plain flood. */
#include <stdio.h>
#include <stdlib.h>

#include "core/schedule.h"
#include "tests/support/run.h"

static const TsFormat bytes = {TS_U8, 1};

static TsArena arena = {.limit = SIZE_MAX};

static TsView empty_grid(int width, int height)
{
    TsView grid = {.rect = {0, 0, width, height}, .format = bytes};
    if (!ts_view_allocate(&grid, &arena, &ts_heap, 0))
        abort();
    for (int cell = 0; cell < width * height; cell++)
        *ts_view_at(&grid, cell % width, cell / width) = 0;
    return grid;
}

/* Half of all cells, in one chain from the top left corner to the only edge, in the middle. */
static TsView spiral(int side)
{
    TsView grid = empty_grid(side, side);
    int x = 0, y = 0, dx = 1, dy = 0;
    for (int leg = 0, length = side - 1; length > 0;
         length -= leg >= 2 && leg % 2 == 0 ? 2 : 0, leg++) {
        for (int step = 0; step < length; step++, x += dx, y += dy)
            *ts_view_at(&grid, x, y) = TS_CANNY_CANDIDATE;
        int turned = -dy;
        dy = dx;
        dx = turned;
    }
    *ts_view_at(&grid, x, y) = TS_CANNY_EDGE;
    return grid;
}

/* Around the density at which candidates join into one mass, where their shapes are worst. */
static TsView scatter(Random random)
{
    int width = (int)random_scale(&random, 1, 400), height = (int)random_scale(&random, 1, 100);
    double density = random_real(&random, 0.2, 0.7), strong = random_scale(&random, 1e-3, 0.1);
    TsView grid = empty_grid(width, height);
    for (int cell = 0; cell < width * height; cell++)
        if (random_chance(&random, density))
            *ts_view_at(&grid, cell % width, cell / width) =
                random_chance(&random, strong) ? TS_CANNY_EDGE : TS_CANNY_CANDIDATE;
    return grid;
}

static void flood(const TsView *grid)
{
    int width = grid->rect.width, cells = width * grid->rect.height, found = 0;
    int *queue = ts_arena_take(&arena, &ts_heap, (size_t)cells * sizeof *queue);
    for (int cell = 0; cell < cells; cell++)
        if (*ts_view_at(grid, cell % width, cell / width) == TS_CANNY_EDGE)
            queue[found++] = cell;
    for (int next = 0; next < 9 * found; next++) {
        int x = queue[next / 9] % width + next % 3 - 1,
            y = queue[next / 9] / width + next / 3 % 3 - 1;
        if (ts_rect_contains(grid->rect, (TsRect){x, y, 1, 1}) &&
            *ts_view_at(grid, x, y) == TS_CANNY_CANDIDATE) {
            *ts_view_at(grid, x, y) = TS_CANNY_EDGE;
            queue[found++] = y * width + x;
        }
    }
}

static bool link_on(const TsBackend *backend, const TsView *grid)
{
    static TsPlan plan;
    TsLayer layer = {grid->rect.width, grid->rect.height, bytes};
    ts_graph_begin(&plan.graph);
    TsPlane grades = ts_input(&plan.graph, layer, TS_BORDER_CLAMP, TS_TRANSFER_NONE);
    ts_output(ts_stage(grades, (TsStage){TS_STAGE_CANNY_LINK}));
    return ts_plan_schedule(&plan, NULL) &&
           run_on(backend, (TsJob){&plan, grid->rect, {{*grid}}, {{*grid}}}, NULL);
}

/* Links twice, as the CPU does after a GPU that failed. */
static bool links_like_a_flood(const TsBackend *backend, TsView grid)
{
    int width = grid.rect.width, cells = width * grid.rect.height, wrong = 0;
    TsView wanted = empty_grid(width, grid.rect.height);
    view_copy(&wanted, &grid, grid.rect);
    flood(&wanted);
    for (int round = 0; round < 2; round++) {
        wrong += !link_on(backend, &grid);
        for (int cell = 0; cell < cells; cell++) {
            int grade = *ts_view_at(&grid, cell % width, cell / width);
            wrong +=
                ts_min(grade, TS_CANNY_EDGE) != *ts_view_at(&wanted, cell % width, cell / width);
        }
    }
    if (wrong)
        printf("%s: %d wrong in %d by %d\n", backend->device, wrong, width, grid.rect.height);
    ts_arena_rewind(&arena, 0);
    ts_arena_trim(&arena, NULL);
    return wrong == 0;
}

int main(int argc, char **argv)
{
    bool passed = true;
    for (const TsBackend *const *backend = backends_named(argc > 1 ? argv[1] : "cpu"); *backend;
         backend++) {
        passed &= links_like_a_flood(*backend, spiral(1501));
        for (int number = 0; number < 150; number++)
            passed &= links_like_a_flood(*backend, scatter(random_for(1, "scatter", number)));
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
