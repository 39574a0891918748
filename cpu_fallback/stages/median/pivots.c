/* After Weiss 2025. The patch's samples are sorted, and each window has a pivot in that list near
 * its last result, and knows how many of its samples lie below that. A step down compares the rim
 * with the pivot, a vector of windows at a time. The result is then found by going through the list
 * from the pivot, and testing which places lie in the window.
 */
#include "cpu_fallback/stages/median/pivots.h"

#include <stdlib.h>

#include "cpu_fallback/stages/median/places.h"

enum { UNCOUNTED = UINT16_MAX, MOST_WINDOWS = 1024 };

/* A row of windows. Each code is one chunk of the ranking, and a pivot is a code. */
typedef struct {
    const TsPatch *patch;
    TsRanking ranking;
    uint16_t pivots[MOST_WINDOWS];
    int below[MOST_WINDOWS], counted[MOST_WINDOWS], ranks[MOST_WINDOWS];
    uint64_t inside[MOST_WINDOWS]; /* the places of the pivot's chunk, once it has the result */
    int extents[2 * TS_MAX_MEDIAN_RADIUS + 1];
    bool all_count;
    int64_t chunks_left;
} Windows;

static inline const uint16_t *centre_code(const TsPatch *patch, int x, int y)
{
    int radius = patch->median.radius;
    return patch->codes + (y + radius) * patch->code_stride + x + radius;
}

/* How many more codes below `limits` adjacent windows hold after a step, which is `along` codes
 * long; `across` is the other axis. */
static inline TsShorts gained_below(const Windows *windows, const uint16_t *centre, TsWords limits,
                                    ptrdiff_t along, ptrdiff_t across)
{
    int radius = windows->patch->median.radius;
    TsShorts gained = {0};
    for (int line = -radius; line <= radius; line++) {
        const uint16_t *middle = centre + line * across;
        ptrdiff_t reach = windows->extents[radius + line] * along;
        gained += ((TsWords)ts_load(middle + reach + along) >= limits) -
                  ((TsWords)ts_load(middle - reach) >= limits);
    }
    return gained;
}

/* Moves `count` windows from x on, no more than a vector's, by a step from `centre`. */
TS_SPECIALISED void step(Windows *windows, int x, int count, const uint16_t *centre,
                         ptrdiff_t along, ptrdiff_t across)
{
    TsWords pivots = (TsWords)ts_load(windows->pivots + x);
    TsShorts gained = gained_below(windows, centre, pivots, along, across);
    for (int lane = 0; lane < count; lane++)
        windows->below[x + lane] += gained[lane];
    if (windows->all_count)
        return;
    gained = gained_below(windows, centre, (TsWords){0} + UNCOUNTED, along, across);
    for (int lane = 0; lane < count; lane++) {
        windows->counted[x + lane] += gained[lane];
        windows->ranks[x + lane] =
            ts_median_rank(windows->patch->median, windows->counted[x + lane]);
    }
}

/* Moves each pivot to the chunk that holds its window's result. */
TS_SPECIALISED void settle_as(Windows *restrict windows, int first, int end, int y, bool circle)
{
    TsMedian window = {.radius = windows->patch->median.radius, .circle = circle};
    TsRanking ranking = windows->ranking;
    for (int x = first; x < end; x++) {
        int rank = windows->ranks[x], below = windows->below[x], chunk = windows->pivots[x];
        uint64_t inside = 0;
        if (below > rank) {
            do {
                inside = ts_places_inside(ranking, --chunk * TS_RANKING_CHUNK, window, x, y);
                below -= __builtin_popcountll(inside) / 2;
            } while (below > rank);
        } else if (windows->counted[x] > 0) {
            for (;; chunk++) {
                inside = ts_places_inside(ranking, chunk * TS_RANKING_CHUNK, window, x, y);
                int through = below + __builtin_popcountll(inside) / 2;
                if (through > rank)
                    break;
                below = through;
            }
        }
        windows->chunks_left -= abs(chunk - windows->pivots[x]);
        windows->pivots[x] = (uint16_t)chunk;
        windows->below[x] = below;
        windows->inside[x] = inside;
    }
}

static void settle(Windows *windows, int first, int end, int y)
{
    if (windows->patch->median.circle)
        settle_as(windows, first, end, y, true);
    else
        settle_as(windows, first, end, y, false);
}

/* Each window of the first row starts from the one to its left. */
static void settle_first_row(Windows *windows)
{
    const TsPatch *patch = windows->patch;
    settle(windows, 0, 1, 0);
    for (int x = 1; x < patch->output.rect.width; x++) {
        windows->pivots[x] = windows->pivots[x - 1];
        windows->below[x] = windows->below[x - 1];
        windows->counted[x] = windows->counted[x - 1];
        windows->ranks[x] = windows->ranks[x - 1];
        step(windows, x, 1, centre_code(patch, x - 1, 0), 1, patch->code_stride);
        settle(windows, x, x + 1, 0);
    }
}

static void settle_later_row(Windows *windows, int y)
{
    const TsPatch *patch = windows->patch;
    for (int x = 0; x < patch->output.rect.width; x += TS_SHORTS)
        step(windows, x, TS_SHORTS, centre_code(patch, x, y - 1), patch->code_stride, 1);
    settle(windows, 0, patch->output.rect.width, y);
}

static inline int place_of_result(const Windows *windows, int x)
{
    if (windows->counted[x] == 0)
        return -1;
    int before = windows->ranks[x] - windows->below[x];
    return windows->pivots[x] * TS_RANKING_CHUNK + ts_nth_bit(windows->inside[x], 2 * before) / 2;
}

TS_SPECIALISED void write_row(const Windows *windows, int y, TsSample sample)
{
    TsPatch patch = *windows->patch;
    TsRanking ranking = windows->ranking;
    TsFormat format = patch.input.format = (TsFormat){sample, patch.input.format.channels};
    uint8_t *pixel = patch.output.data + y * patch.output.stride;
    for (int x = 0; x < patch.output.rect.width; x++, pixel += ts_pixel_bytes(format))
        ts_write_place(&patch, ranking, place_of_result(windows, x), x, y, pixel);
}

/* The first window's pivot is 0. */
static void begin(Windows *windows)
{
    const TsPatch *patch = windows->patch;
    int radius = patch->median.radius;
    for (int dy = -radius; dy <= radius; dy++) {
        int extent = windows->extents[radius + dy] = ts_median_extent(patch->median, dy);
        for (int dx = -extent; dx <= extent; dx++)
            windows->counted[0] += *centre_code(patch, dx, dy) != UNCOUNTED;
    }
    windows->ranks[0] = ts_median_rank(patch->median, windows->counted[0]);
    windows->all_count = windows->ranking.count == ts_rect_area(patch->input.rect);
    /* About what the histograms would take. */
    int chunks_each = 20 + (patch->median.circle ? 2 * radius : radius / 3);
    windows->chunks_left =
        ts_rect_area(patch->output.rect) * chunks_each + windows->ranking.count / TS_RANKING_CHUNK;
}

static TsStatus filter(Windows *windows, bool *finished)
{
    const TsPatch *patch = windows->patch;
    int height = patch->output.rect.height, y = 0;
    TsSample sample = patch->input.format.sample;
    for (begin(windows); y < height && windows->chunks_left >= 0; y++) {
        if (y % 64 == 63 && !ts_patch_keep_going(patch, (double)y / height))
            return TS_CANCELLED;
        if (y == 0)
            settle_first_row(windows);
        else
            settle_later_row(windows, y);
        if (sample == TS_U8)
            write_row(windows, y, TS_U8);
        else
            write_row(windows, y, sample);
    }
    *finished = y == height;
    patch->worker->shortcuts |= *finished ? TS_SHORTCUT_PIVOTS : 0;
    return TS_OK;
}

TsStatus ts_median_by_pivots(const TsPatch *patch, bool *finished)
{
    TsArena *arena = patch->worker->arena;
    int mark = arena->taken;
    Windows windows = {patch};
    TsStatus status = ts_median_sort(patch, UNCOUNTED, &windows.ranking);
    if (status == TS_OK)
        status = filter(&windows, finished);
    ts_arena_rewind(arena, mark);
    return status;
}
