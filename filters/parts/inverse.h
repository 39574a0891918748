/* The regularised inverse of a blur, as a kernel. */
#pragma once

#include "filters/parts/kernel.h"

/* What each frequency of a block holds, after the blur and the inverse. */
typedef struct {
    float noise[TS_FREQUENCIES]; /* of white noise that came between the two */
    float lost[TS_FREQUENCIES];  /* of a white picture's error */
} TsInverseResponse;

/* The blur is the same when turned by half, and its gain is H. Multiplies the weights of `window`
 * by those of the kernel whose gain is (1 + damping) H / (H^2 + damping). */
TsInverseResponse ts_invert(const TsKernel *blur, double damping, TsKernel *window);
