/* Reads a convolution kernel as people type or paste it. */
#pragma once

#include "core/error.h"
#include "core/stages/dense.h"

enum { TS_MAX_KERNEL_BYTES = 1 << 20 };

/* Leaves room in a float for the sum of a whole kernel. */
#define TS_MAX_CELL 1e30

typedef struct {
    int width, height;                                   /* both odd */
    double cells[TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE]; /* row after row */
} TsKernel;

/* Takes any bytes, in any locale. A refusal names the row and the reason, in valid UTF-8. */
bool ts_kernel_parse(const char *text, TsKernel *kernel, TsError *error);
