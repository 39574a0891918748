/* TS_STAGE_OPENING: for each colour, the minimum of a square, and then the maximum of those minima.
 * A sample that does not count for a median takes no part in either; where none counts, it gives 0.
 * Its reach is twice the square's radius.
 *
 * Both commute with any tone curve, so back ends compare keys of the stored samples, and decode
 * only the result. A key is ordered like its sample, or the other way round once it is inverted,
 * which makes a minimum of every maximum. What does not count has the greatest key. */
#pragma once

#include "core/pixels.h"

typedef struct {
    int radius;
    bool closes; /* the maximum comes first */
} TsOpening;

/* Along a row, a window grows by taking the least of up to so many shorter ones. */
enum { TS_OPENING_PARTS = 4 };

/* Where each of those starts, in a window of `length` that is made from windows of `known`. */
TS_INLINE int ts_opening_part(int part, int known, int length)
{
    return part * (length - known) / (TS_OPENING_PARTS - 1);
}
