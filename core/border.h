/* How a layer continues past its edges. */
#pragma once

#include "core/pixels.h"

/* XCF files store these numbers. */
typedef enum { TS_BORDER_CLAMP, TS_BORDER_MIRROR, TS_BORDER_WRAP, TS_BORDER_ZERO } TsBorder;

/* After how many pixels the extended axis repeats; 0 if it never does. */
TS_INLINE int ts_border_period(TsBorder border, int size)
{
    if (border == TS_BORDER_MIRROR)
        return ts_max(2 * (size - 1), 1);
    return border == TS_BORDER_WRAP ? size : 0;
}

/* The pixel in [0, size) that stands at `index` of the extended axis, or -1 where zero does. */
TS_INLINE int ts_border_map(TsBorder border, int index, int size)
{
    if (index >= 0 && index < size)
        return index;
    int period = ts_border_period(border, size);
    if (period == 0)
        return border == TS_BORDER_ZERO ? -1 : index < 0 ? 0 : size - 1;
    int phase = (index % period + period) % period;
    return phase < size ? phase : period - phase;
}
