#pragma once

#include "gpu/kernels/arguments.h"

/* A hole's pixel has a link: the number of an earlier pixel of that hole, or at its root a negative
 * number. That is TS_NO_EDGE, or the least code at the hole's edge less TS_EDGE_BIAS. */
enum { TS_NO_EDGE = -1, TS_EDGE_BIAS = 1 << 17 };

typedef struct {
    TsTile tile;
    int *links;
} TsHoleArguments;
