/* The box filter on integer layers: running sums in one kernel. A block walks down a band of rows,
 * and each thread keeps the sums of a quad's columns. */
#pragma once

#include "gpu/kernels/planes.h"

/* The most threads whose row of sums fits in TS_PLAIN_SHARED_BYTES. */
enum { TS_BOX_BAND = 32, TS_BOX_MOST_THREADS = 736 };

typedef struct {
    TsStage stage;
    TsTile tile;
    /* Row i sums band i of the input, so that a block need not read its whole first window. Plane k
     * holds pixel k of each quad, and a column is a quad. No data if the window is short. */
    TsPlanes bands;
    int lead;    /* columns that a block reads before those it writes; a multiple of 4 */
    int columns; /* that it writes; a multiple of 4 */
} TsBoxArguments;
