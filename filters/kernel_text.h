/* Reads a convolution kernel as people type or paste it. */
#pragma once

#include "core/error.h"
#include "core/stages/dense.h"

enum { TS_MAX_KERNEL_BYTES = 1 << 20, TS_MAX_CELLS = TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE };

/* Leaves room in a float for the sum of a whole kernel. */
#define TS_MAX_CELL 1e30

typedef struct {
    int width, height;
    double cells[TS_MAX_CELLS]; /* row after row */
    double rounding;            /* the most by which printing the cells can have moved their sum */
    int square_side;            /* of the square that its one row may have been meant for, or 0 */
} TsKernel;

/* Takes any bytes, in any locale. A refusal names the place and the reason, in valid UTF-8. */
bool ts_kernel_parse(const char *text, TsKernel *kernel, TsError *error);

/* The sum of the cells, or 1 if they cancel out. */
double ts_kernel_own_divisor(const TsKernel *kernel);
