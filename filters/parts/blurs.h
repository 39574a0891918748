/* The blurs that can be undone, and the outlines of their inverses. */
#pragma once

#include "filters/parts/kernel.h"

/* XCF files store these numbers. */
typedef enum { TS_BLUR_GAUSSIAN, TS_BLUR_DISC, TS_BLUR_MOTION } TsBlurKind;

typedef struct {
    TsBlurKind kind;
    double size;     /* its sigma, radius or length */
    double angle;    /* of motion, in radians */
    double variance; /* of a Gaussian that follows a round blur */
} TsBlur;

/* How many times smaller the picture must be for the two kernels to fit. */
int ts_blur_spacing(TsBlur blur);

void ts_blur_kernel(TsBlur blur, TsKernel *kernel);

/* 1 where the inverse has most of its weight, and falling smoothly to 0 around that. */
void ts_inverse_window(TsBlur blur, TsKernel *window);
