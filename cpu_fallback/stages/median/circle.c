/* Picks codes in a circle, at a cost in proportion to the radius: a step changes only the rim.
 *
 * Adjacent windows move together, each with a histogram of its own. Their loads are then adjacent,
 * their comparisons are one vector's, and no count waits for the one before.
 */
#include "cpu_fallback/stages/median/circle.h"

#include <string.h>

enum { WINDOWS = 16 };

typedef struct {
    int counts[WINDOWS][TS_MEDIAN_CODES + 1];
    int16_t code[WINDOWS];  /* each window's last pick */
    int below[WINDOWS];     /* its samples with lower codes */
    const uint16_t *centre; /* of the first window */
    int extents[2 * TS_MAX_MEDIAN_RADIUS + 1];
    TsMedian median;
    int area, full_rank;
} Windows;

static void begin(Windows *windows, const TsPatch *patch)
{
    int radius = patch->median.radius;
    memset(windows, 0, sizeof *windows);
    windows->median = patch->median;
    windows->centre = patch->codes + radius * (patch->code_stride + 1);
    for (int dy = -radius; dy <= radius; dy++) {
        int extent = windows->extents[radius + dy] = ts_median_extent(patch->median, dy);
        const uint16_t *row = windows->centre + dy * patch->code_stride;
        for (int dx = -extent; dx <= extent; dx++)
            for (int window = 0; window < WINDOWS; window++)
                windows->counts[window][row[dx + window]]++;
        windows->area += 2 * extent + 1;
    }
    windows->full_rank = ts_median_rank(patch->median, windows->area);
}

/* Moves by one pixel, which is `along` codes away; `across` is the other axis. */
static void slide(Windows *restrict windows, ptrdiff_t along, ptrdiff_t across)
{
    int radius = windows->median.radius;
    int16_t gained[WINDOWS] = {0};
    for (int line = -radius; line <= radius; line++) {
        ptrdiff_t reach = windows->extents[radius + line] * along;
        const uint16_t *leaving = windows->centre + line * across - reach;
        const uint16_t *entering = windows->centre + line * across + reach + along;
#pragma GCC unroll 1 /* so that it becomes a vector */
        for (int window = 0; window < WINDOWS; window++)
            gained[window] += ((int16_t)entering[window] < windows->code[window]) -
                              ((int16_t)leaving[window] < windows->code[window]);
        for (int window = 0; window < WINDOWS; window++) {
            windows->counts[window][leaving[window]]--;
            windows->counts[window][entering[window]]++;
        }
    }
    for (int window = 0; window < WINDOWS; window++)
        windows->below[window] += gained[window];
    windows->centre += along;
}

static TsPick pick(Windows *windows, int window)
{
    const int *counts = windows->counts[window];
    int uncounted = counts[TS_MEDIAN_UNCOUNTED];
    if (uncounted == windows->area)
        return (TsPick){TS_MEDIAN_UNCOUNTED};
    int rank =
        uncounted ? ts_median_rank(windows->median, windows->area - uncounted) : windows->full_rank;
    int code = windows->code[window], below = windows->below[window];
    while (below > rank)
        below -= counts[--code];
    while (below + counts[code] <= rank)
        below += counts[code++];
    windows->code[window] = (int16_t)code;
    windows->below[window] = below;
    return (TsPick){code, rank - below, counts[code]};
}

/* Goes down one strip of columns and up the next, so that the histograms are filled only once. */
TsStatus ts_median_pick_circle(const TsPatch *patch)
{
    Windows *windows = ts_patch_take(patch, sizeof *windows);
    if (!windows)
        return TS_NO_MEMORY;
    begin(windows, patch);
    int width = patch->output.rect.width, height = patch->output.rect.height;
    for (int x = 0, y = 0, down = 1; x < width; x += WINDOWS, down = -down) {
        if (!ts_patch_keep_going(patch, 0.5 * x / width))
            return TS_CANCELLED;
        for (int step = 0; x > 0 && step < WINDOWS; step++)
            slide(windows, 1, patch->code_stride);
        for (int step = 0; step < height; step++) {
            if (step > 0) {
                slide(windows, down * patch->code_stride, 1);
                y += down;
            }
            for (int window = 0; window < ts_min(WINDOWS, width - x); window++)
                patch->picks[y * width + x + window] = pick(windows, window);
        }
    }
    return TS_OK;
}
