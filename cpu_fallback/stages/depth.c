/* Holes are found as runs along the rows, which are joined by union-find. So the memory goes with
 * their outlines, not with the layer. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/layout.h"

enum { NO_EDGE = TS_NEAREST + 1 };

typedef struct Run {
    struct Run *parent;
    int y, start, end;
    int least; /* at the edge of the run, or of the whole hole if it is the root */
} Run;

static uint16_t *row_of(const TsView *view, int y)
{
    return (uint16_t *)ts_view_at(view, view->rect.x, view->rect.y + y);
}

static TsStatus encode(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    (void)worker, (void)stage;
    TsRect rect = tile->output.rect;
    for (int y = 0; y < rect.height; y++) {
        const float *map = (const float *)ts_view_at(&tile->input, rect.x, rect.y + y);
        uint16_t *codes = row_of(&tile->output, y);
        for (ptrdiff_t x = 0; x < rect.width; x++)
            codes[x] = ts_depth_code(map[2 * x], map[2 * x + 1]);
    }
    return TS_OK;
}

static int count_runs(const uint16_t *codes, int width)
{
    int count = codes[0] == TS_HOLE;
    for (int x = 1; x < width; x++)
        count += (codes[x] == TS_HOLE) & (codes[x - 1] != TS_HOLE);
    return count;
}

static int least_of(const uint16_t *codes, int start, int end, int least)
{
    for (int x = start; x < end; x++)
        least = ts_min(least, codes[x] == TS_HOLE ? NO_EDGE : codes[x]);
    return least;
}

/* Lists row y's runs from `run` on, and returns their end. */
static Run *list_runs(const TsView *view, int y, Run *run)
{
    const uint16_t *codes = row_of(view, y);
    int width = view->rect.width;
    for (int left = count_runs(codes, width), x = 0; left > 0; left--, run++) {
        while (codes[x] != TS_HOLE)
            x++;
        int start = x;
        while (x < width && codes[x] == TS_HOLE)
            x++;
        int least = least_of(codes, ts_max(start - 1, 0), ts_min(x + 1, width), NO_EDGE);
        least = least_of(row_of(view, ts_max(y - 1, 0)), start, x, least);
        least = least_of(row_of(view, ts_min(y + 1, view->rect.height - 1)), start, x, least);
        *run = (Run){run, y, start, x, least};
    }
    return run;
}

static Run *root_of(Run *run)
{
    while (run->parent != run)
        run = run->parent = run->parent->parent;
    return run;
}

/* Of two rows, whose runs follow each other. */
static void join_rows(Run *upper, Run *lower, const Run *end)
{
    for (const Run *upper_end = lower; upper < upper_end && lower < end;) {
        if (upper->start < lower->end && lower->start < upper->end) {
            Run *root = root_of(upper), *other = root_of(lower);
            root->least = ts_min(root->least, other->least);
            other->parent = root;
        }
        if (upper->end < lower->end)
            upper++;
        else
            lower++;
    }
}

static TsStatus fill(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    (void)stage;
    const TsView *view = &tile->output;
    size_t count = 0;
    for (int y = 0; y < view->rect.height; y++) {
        if (tile->input.data != view->data)
            memcpy(row_of(view, y), row_of(&tile->input, y), ts_view_row_bytes(view));
        count += (size_t)count_runs(row_of(view, y), view->rect.width);
    }
    if (count == 0)
        return TS_OK;
    Run *runs = ts_arena_take(worker->arena, &ts_heap, count * sizeof *runs), *end = runs;
    if (!runs)
        return TS_NO_MEMORY;

    Run *upper = runs;
    for (int y = 0; y < view->rect.height; y++) {
        Run *lower = end;
        end = list_runs(view, y, lower);
        join_rows(upper, lower, end);
        upper = lower;
    }
    for (Run *run = runs; run < end; run++) {
        int least = root_of(run)->least;
        uint16_t *codes = row_of(view, run->y);
        for (int x = run->start; x < run->end; x++)
            codes[x] = (uint16_t)(least == NO_EDGE ? TS_FARTHEST : least);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    (void)stage;
    return 0.5;
}

TS_CPU_METHOD(depth) = {encode, cost};
TS_CPU_METHOD(fill_holes) = {fill, cost};
