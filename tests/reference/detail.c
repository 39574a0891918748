#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/reference/formulas.h"

typedef struct {
    int width, height;
    double gain;
    double weights[63 * 63]; /* already divided */
} Matrix;

/* Reads only plain numbers, parted by spaces, in rows parted by semicolons. */
static Matrix read_matrix(const TsSettings *settings)
{
    Matrix matrix = {.height = 1};
    double sum = 0, size = 0, rounding = 0;
    int count = 0;
    for (const char *text = ts_get_text(settings, "kernel"); *text;) {
        char *end;
        double weight = strtod(text, &end);
        if (end == text) {
            matrix.height += *text++ == ';';
            continue;
        }
        matrix.weights[count++] = weight;
        sum += weight;
        size += fabs(weight);
        const char *point = memchr(text, '.', (size_t)(end - text));
        rounding += point ? 0.5 * pow(10, (double)(point + 1 - end)) : 0;
        text = end;
    }
    double divisor = ts_get_real(settings, "divisor");
    bool cancels = fabs(sum) < 1e-6 * size || (fabs(sum) < 1e-3 * size && fabs(sum) <= rounding);
    if (divisor == 0)
        divisor = size == 0 || cancels ? 1 : sum;
    for (int index = 0; index < count; index++)
        matrix.weights[index] /= divisor;
    matrix.width = count / matrix.height;
    matrix.gain = size / fabs(divisor);
    return matrix;
}

double reference_convolve_gain(const TsSettings *settings)
{
    return read_matrix(settings).gain;
}

double convolve_window(const TsSettings *settings)
{
    Matrix matrix = read_matrix(settings);
    return matrix.width * matrix.height;
}

static void convolve_pixel(const Matrix *matrix, const Picture *layer, TsBorder border, int x,
                           int y, double *sums)
{
    const double *centre = picture_at(layer, x, y), *weight = matrix->weights;
    for (int dy = -(matrix->height / 2); dy <= (matrix->height - 1) / 2; dy++)
        for (int dx = -(matrix->width / 2); dx <= (matrix->width - 1) / 2; dx++, weight++) {
            const double *pixel = picture_extended_at(layer, border, x + dx, y + dy);
            double alpha = pixel_alpha(pixel, layer->channels);
            for (int c = 0; c < ts_colour_channels(layer->channels); c++)
                sums[c] +=
                    *weight * ((alpha == 0 ? 0 : alpha * pixel[c]) + (1 - alpha) * centre[c]);
        }
}

Picture reference_convolve(const TsSettings *settings, const Picture *layer, TsRect region)
{
    Matrix matrix = read_matrix(settings);
    TsBorder border = setting_border(settings);
    double offset = ts_get_real(settings, "offset");
    int colours = ts_colour_channels(layer->channels);
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++) {
            for (int c = 0; c < colours; c++)
                picture_at(&result, x, y)[c] = offset;
            convolve_pixel(&matrix, layer, border, x, y, picture_at(&result, x, y));
        }
    return result;
}

Picture reference_sharpen(const TsSettings *settings, const Picture *layer, TsRect region)
{
    double sigma = ts_get_real(settings, "sigma"), amount = ts_get_real(settings, "amount");
    double threshold = ts_get_real(settings, "threshold");
    bool of_luma = setting_is(settings, "channels", "luma");
    int colours = ts_colour_channels(layer->channels);
    Picture weighted = picture_premultiplied(layer);
    Picture blurred = picture_straightened(
        picture_blur(&weighted, setting_border(settings), sigma, sigma, region));
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++) {
                double colour = picture_at(layer, x, y)[c];
                double detail = of_luma ? pixel_luma(picture_at(layer, x, y), colours) -
                                              pixel_luma(picture_at(&blurred, x, y), colours)
                                        : colour - picture_at(&blurred, x, y)[c];
                picture_at(&result, x, y)[c] =
                    fabs(detail) >= threshold ? colour + amount * detail : colour;
            }
    picture_free(&weighted);
    picture_free(&blurred);
    return result;
}
