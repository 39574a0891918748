#include "filters/parts/blurs.h"

#include <math.h>

static const double largest_sizes[] = {
    [TS_BLUR_GAUSSIAN] = 4, [TS_BLUR_DISC] = 7, [TS_BLUR_MOTION] = 50};

/* A round inverse has at most this radius, and that of a line at most this far to each side. */
static const double widest_round_window = 32, line_window_side = 3.5;

int ts_blur_spacing(TsBlur blur)
{
    return (int)ceil(blur.size / largest_sizes[blur.kind]);
}

static double gaussian(double variance, int x, int y)
{
    const double negligible = 1e-4;
    double weight = exp(-(x * x + y * y) / (2 * variance));
    return weight < negligible ? 0 : weight;
}

static double gaussian_at(const void *shape, int x, int y)
{
    const TsBlur *blur = shape;
    return gaussian(blur->size * blur->size + blur->variance, x, y);
}

static double disc(double radius, int x, int y)
{
    return fmin(fmax(radius + 0.5 - hypot(x, y), 0), 1);
}

enum { SOFTENING_REACH = 3 };

static double disc_at(const void *shape, int x, int y)
{
    const TsBlur *blur = shape;
    if (blur->variance == 0)
        return disc(blur->size, x, y);
    double sum = 0;
    for (int v = -SOFTENING_REACH; v <= SOFTENING_REACH; v++)
        for (int u = -SOFTENING_REACH; u <= SOFTENING_REACH; u++)
            sum += gaussian(blur->variance, u, v) * disc(blur->size, x + u, y + v);
    return sum;
}

/* The pixel's share in bilinear interpolation, summed along the part of the line that is near. */
static double line_at(const void *shape, int x, int y)
{
    enum { STEPS = 48 };
    const TsBlur *blur = shape;
    double dx = cos(blur->angle), dy = sin(blur->angle), nearest = x * dx + y * dy, sum = 0;
    double from = fmax(nearest - M_SQRT2, -blur->size / 2),
           to = fmin(nearest + M_SQRT2, blur->size / 2);
    if (from >= to || fabs(y * dx - x * dy) >= M_SQRT2)
        return 0;
    for (int step = 0; step < STEPS; step++) {
        double along = from + (to - from) * (step + 0.5) / STEPS;
        sum += fmax(1 - fabs(x - along * dx), 0) * fmax(1 - fabs(y - along * dy), 0);
    }
    return sum < 1e-9 ? 0 : sum * (to - from);
}

void ts_blur_kernel(TsBlur blur, TsKernel *kernel)
{
    int whole = (int)ceil(blur.size);
    if (blur.kind == TS_BLUR_GAUSSIAN)
        ts_kernel_sample(kernel, gaussian_at, &blur, 5 * whole + SOFTENING_REACH);
    else if (blur.kind == TS_BLUR_DISC)
        ts_kernel_sample(kernel, disc_at, &blur, whole + SOFTENING_REACH);
    else
        ts_kernel_sample(kernel, line_at, &blur, whole / 2 + 1);
    ts_kernel_normalise(kernel);
}

static double taper(double distance, double end)
{
    const double falling_share = 0.3;
    return pow(sin(M_PI / 2 * fmin(fmax(1 - distance / end, 0) / falling_share, 1)), 2);
}

/* Gains that pass through 0, as a disc's and a line's do, make an inverse that dies away slowly. */
static double window_end(const TsBlur *blur)
{
    if (blur->kind == TS_BLUR_MOTION)
        return fmin(4 * blur->size + 4, TS_MOST_KERNEL_REACH - line_window_side);
    return fmin((blur->kind == TS_BLUR_DISC ? 5 : 4) * blur->size + 4, widest_round_window);
}

static double window_at(const void *shape, int x, int y)
{
    const TsBlur *blur = shape;
    if (blur->kind != TS_BLUR_MOTION)
        return taper(hypot(x, y), window_end(blur));
    double dx = cos(blur->angle), dy = sin(blur->angle), aside = fabs(y * dx - x * dy);
    return aside >= line_window_side
               ? 0
               : taper(fabs(x * dx + y * dy), window_end(blur)) * taper(aside, line_window_side);
}

void ts_inverse_window(TsBlur blur, TsKernel *window)
{
    ts_kernel_sample(window, window_at, &blur, (int)(window_end(&blur) + line_window_side));
}
