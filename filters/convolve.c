#include "filters/convolve.h"

#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/stencils.h"
#include "filters/shared.h"

/* The most that separating the weights may change a result by, out of the promised 1e-5. It admits
 * the largest Gaussian, printed to eight decimals. */
static const double separation_error = 7e-6;

static bool check_kernel(const char *text, TsError *error)
{
    TsKernel kernel;
    return ts_kernel_parse(text, &kernel, error);
}

static const TsParam kernel_param = {
    .key = "kernel",
    .label = N_("K_ernel"),
    .help = N_("Rows of weights, up to 63 by 63, typed or pasted from code or a sheet"),
    .type = TS_PARAM_TEXT,
    .initial = {.text = "1"},
    .check_text = check_kernel,
};

static const TsParam divisor_param = {
    .key = "divisor",
    .label = N_("D_ivisor"),
    .help = N_("Divides the weights; 0 takes their sum, or 1 if they cancel out"),
    .type = TS_PARAM_REAL,
    .min = -1e9,
    .max = 1e9,
    .slider_max = 256,
};

static const TsParam offset_param = {
    .key = "offset",
    .label = N_("Offse_t"),
    .help = N_("Is added to the result; 0.5 shows negative values too"),
    .type = TS_PARAM_REAL,
    .min = -1,
    .max = 1,
    .slider_min = -1,
    .slider_max = 1,
};

bool ts_convolve_read_kernel(const TsSettings *settings, TsKernel *kernel)
{
    return settings->filter == &ts_convolve_filter &&
           ts_kernel_parse(ts_get_text(settings, "kernel"), kernel, NULL);
}

double ts_convolve_divisor(const TsSettings *settings, const TsKernel *kernel)
{
    double divisor = ts_get_real(settings, "divisor");
    return divisor == 0 ? ts_kernel_own_divisor(kernel) : divisor;
}

bool ts_convolve_has_doubt(const TsSettings *settings, TsError *doubt)
{
    TsKernel kernel;
    if (!ts_convolve_read_kernel(settings, &kernel) || !kernel.square_side)
        return false;
    int side = kernel.square_side;
    ts_fail(doubt,
            "the kernel is read as one row, %d×1; for %d×%d, start it with “%dx%d:”, or with "
            "“%dx1:” if one row is meant",
            kernel.width, side, side, side, side, kernel.width);
    return true;
}

/* The centre of an even side is cell n / 2, so the side gains a 0 at its end. */
static void make_sides_odd(TsKernel *kernel)
{
    int width = kernel->width | 1, height = kernel->height | 1;
    for (int cell = width * height - 1; cell >= 0; cell--) {
        int x = cell % width, y = cell / width;
        bool is_given = x < kernel->width && y < kernel->height;
        kernel->cells[cell] = is_given ? kernel->cells[y * kernel->width + x] : 0;
    }
    kernel->width = width;
    kernel->height = height;
}

/* Returns the sum of the weights, which stay finite as floats however small the divisor. */
static double divide(TsKernel *kernel, double divisor)
{
    double sum = 0;
    for (int cell = 0; cell < kernel->width * kernel->height; cell++) {
        double weight = kernel->cells[cell] / divisor;
        sum += kernel->cells[cell] = fmax(-TS_MAX_CELL, fmin(weight, TS_MAX_CELL));
    }
    return sum;
}

static TsTaps taps_of(const double *weights, int count)
{
    TsTaps taps = {.radius = count / 2, .symmetric = true};
    for (int tap = 0; tap < count; tap++)
        taps.weights[tap] = (float)weights[tap];
    for (int tap = 0; tap < taps.radius; tap++)
        taps.symmetric &= taps.weights[tap] == taps.weights[count - 1 - tap];
    return taps;
}

/* The multiple of `shape` that is nearest to `count` cells, `step` apart. */
static double nearest_multiple(const double *cells, ptrdiff_t step, const double *shape, int count)
{
    double product = 0, square = 0;
    for (int index = 0; index < count; index++) {
        product += cells[index * step] * shape[index];
        square += shape[index] * shape[index];
    }
    return square > 0 ? product / square : 0;
}

/* Starts from the row through the largest weight. Least squares then even out the cells' rounding.
 */
static void fit_product(const TsKernel *kernel, double *row, double *column)
{
    int width = kernel->width, height = kernel->height, pivot = 0;
    for (int cell = 1; cell < width * height; cell++)
        if (fabs(kernel->cells[cell]) > fabs(kernel->cells[pivot]))
            pivot = cell;
    const double *first_row = &kernel->cells[pivot - pivot % width];
    for (ptrdiff_t y = 0; y < height; y++)
        column[y] = nearest_multiple(&kernel->cells[y * width], 1, first_row, width);
    for (int x = 0; x < width; x++)
        row[x] = nearest_multiple(&kernel->cells[x], width, column, height);
}

/* The worst picture is white where the product is too high and black elsewhere, or the reverse. */
static bool separate(const TsKernel *kernel, TsSeparable *taps)
{
    double row[TS_MAX_DENSE_SIDE] = {0}, column[TS_MAX_DENSE_SIDE] = {0}, excess = 0, lack = 0,
           size = 0;
    fit_product(kernel, row, column);
    for (int cell = 0; cell < kernel->width * kernel->height; cell++) {
        double error =
            row[cell % kernel->width] * column[cell / kernel->width] - kernel->cells[cell];
        excess += fmax(error, 0);
        lack += fmax(-error, 0);
        size += fabs(kernel->cells[cell]);
    }
    *taps = (TsSeparable){taps_of(row, kernel->width), taps_of(column, kernel->height)};
    return fmax(excess, lack) <= separation_error * fmax(size, 1);
}

static TsPlane correlated(TsPlane plane, const TsKernel *kernel)
{
    TsSeparable taps;
    if (separate(kernel, &taps))
        return ts_separable(plane, taps.x, taps.y);
    float weights[TS_MAX_CELLS];
    for (int cell = 0; cell < kernel->width * kernel->height; cell++)
        weights[cell] = (float)kernel->cells[cell];
    return ts_dense(plane, weights, kernel->width, kernel->height);
}

static TsPlane build(const TsSettings *settings, TsPlane colour)
{
    TsKernel kernel;
    ts_kernel_parse(ts_get_text(settings, "kernel"), &kernel, NULL);
    double weight_sum = divide(&kernel, ts_convolve_divisor(settings, &kernel));
    make_sides_odd(&kernel);

    TsPlane sum = ts_over(correlated(ts_weighted(colour), &kernel), colour, weight_sum);
    return ts_offset(sum, ts_get_real(settings, "offset"));
}

const TsFilter ts_convolve_filter = {
    .name = "convolve",
    .label = N_("Convolve"),
    .purpose = N_("Applies a kernel of your own, of any size up to 63 by 63."),
    .family = TS_FAMILY_DETAIL,
    .params = {&kernel_param, &divisor_param, &offset_param, &ts_border_param,
               &ts_stored_light_param, &ts_backend_param},
    .build = build,
};
