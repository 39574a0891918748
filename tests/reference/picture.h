/* Pictures in double precision, and the few operations that the formulas are written in. */
#pragma once

#include "core/border.h"

/* Interleaved values over a rectangle of a layer's plane. Owns its values. */
typedef struct {
    TsRect rect;
    int channels;
    double *values;
} Picture;

/* weights[0] meets the pixel `radius` before the centre. Owns its weights. */
typedef struct {
    int radius;
    double *weights;
} Kernel;

/* Zeroed memory. Without it a test cannot go on, so this ends the program. */
void *must_allocate(size_t count, size_t size);

Picture picture_new(TsRect rect, int channels);
void picture_free(Picture *picture);

static inline double *picture_at(const Picture *picture, int x, int y)
{
    const TsRect *rect = &picture->rect;
    return picture->values +
           ((ptrdiff_t)(y - rect->y) * rect->width + (x - rect->x)) * picture->channels;
}

static inline double pixel_alpha(const double *pixel, int channels)
{
    return ts_has_alpha(channels) ? pixel[channels - 1] : 1;
}

static inline double pixel_luma(const double *pixel, int channels)
{
    return channels < 3 ? pixel[0] : 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2];
}

/* Which of an axis's `size` pixels stands at `index`; `size` itself where zero does. */
int border_source(TsBorder border, int index, int size);

/* A pixel of the extended layer. */
const double *picture_extended_at(const Picture *layer, TsBorder border, int x, int y);

Picture picture_premultiplied(const Picture *layer);
Picture picture_luma(const Picture *layer); /* of colour times alpha */

Kernel kernel_box(int radius);
Kernel kernel_binomial(int radius);
Kernel kernel_gaussian(double sigma, int radius);

/* The total weight that each of an axis's pixels gets from the kernel at `centre`, and last the
 * weight that falls on zeros: `size` + 1 numbers. This is what makes huge radii cheap. */
void kernel_fold(Kernel kernel, TsBorder border, int centre, int size, double *folded);

/* The extended picture correlated with both kernels, over any rectangle. Frees the kernels. */
Picture picture_correlate(const Picture *picture, TsBorder border, Kernel along_x, Kernel along_y,
                          TsRect rect);

/* The same with Gaussians, cut off where they fall below 1e-14. */
Picture picture_blur(const Picture *picture, TsBorder border, double sigma_x, double sigma_y,
                     TsRect rect);
