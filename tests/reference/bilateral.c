#include <math.h>
#include <stdlib.h>

#include "tests/reference/formulas.h"

/* The spatial weights around one pixel, folded over the border. */
typedef struct {
    double *columns, *rows;
    double sigma_range;
} Weights;

static int window_radius(const TsSettings *settings)
{
    return (int)ceil(3 * ts_get_real(settings, "sigma-space"));
}

double bilateral_window(const TsSettings *settings)
{
    return pow(2 * window_radius(settings) + 1, 2);
}

static double weighted_mean(const Picture *layer, const Weights *weights, int channel,
                            double centre)
{
    double sum = 0, total = 0;
    for (int y = 0; y <= layer->rect.height; y++)
        for (int x = 0; weights->rows[y] != 0 && x <= layer->rect.width; x++) {
            if (weights->columns[x] == 0)
                continue;
            const double *pixel = picture_extended_at(layer, TS_BORDER_ZERO, x, y);
            double alpha = pixel_alpha(pixel, layer->channels);
            if (alpha == 0)
                continue;
            double distance = (pixel[channel] - centre) / weights->sigma_range;
            double weight =
                alpha * weights->columns[x] * weights->rows[y] * exp(-distance * distance / 2);
            sum += weight * pixel[channel];
            total += weight;
        }
    return total == 0 ? 0 : sum / total;
}

Picture reference_bilateral(const TsSettings *settings, const Picture *layer, TsRect region)
{
    int width = layer->rect.width, height = layer->rect.height;
    int colours = ts_colour_channels(layer->channels);
    TsBorder border = setting_border(settings);
    Kernel space = kernel_gaussian(ts_get_real(settings, "sigma-space"), window_radius(settings));
    Weights weights = {must_allocate((size_t)width + 1, sizeof(double)),
                       must_allocate((size_t)height + 1, sizeof(double)),
                       ts_get_real(settings, "sigma-range")};
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++) {
        kernel_fold(space, border, y, height, weights.rows);
        for (int x = region.x; x < region.x + region.width; x++) {
            kernel_fold(space, border, x, width, weights.columns);
            for (int c = 0; c < colours; c++)
                picture_at(&result, x, y)[c] =
                    weighted_mean(layer, &weights, c, picture_at(layer, x, y)[c]);
        }
    }
    free(weights.columns);
    free(weights.rows);
    free(space.weights);
    return result;
}
