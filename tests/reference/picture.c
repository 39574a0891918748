#include "tests/reference/picture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        fprintf(stderr, "the test itself is out of memory\n");
        exit(EXIT_FAILURE);
    }
    return memory;
}

Picture picture_new(TsRect rect, int channels)
{
    size_t count = (size_t)ts_rect_area(rect) * (size_t)channels;
    return (Picture){rect, channels, must_allocate(count, sizeof(double))};
}

void picture_free(Picture *picture)
{
    free(picture->values);
    picture->values = NULL;
}

int border_source(TsBorder border, int index, int size)
{
    if (index >= 0 && index < size)
        return index;
    if (border == TS_BORDER_ZERO)
        return size;
    if (border == TS_BORDER_CLAMP || size == 1)
        return index < 0 ? 0 : size - 1;
    if (border == TS_BORDER_WRAP)
        return index < 0 ? size - 1 - (-index - 1) % size : index % size;
    int last = size - 1, bounces = abs(index) / last, rest = abs(index) % last;
    return bounces % 2 ? last - rest : rest;
}

const double *picture_extended_at(const Picture *layer, TsBorder border, int x, int y)
{
    static const double zeros[4];
    x = border_source(border, x, layer->rect.width);
    y = border_source(border, y, layer->rect.height);
    return x == layer->rect.width || y == layer->rect.height ? zeros : picture_at(layer, x, y);
}

Picture picture_premultiplied(const Picture *layer)
{
    int channels = layer->channels;
    Picture result = picture_new(layer->rect, channels);
    for (int64_t index = 0; index < ts_rect_area(layer->rect); index++) {
        const double *in = layer->values + index * channels;
        double *out = result.values + index * channels, alpha = pixel_alpha(in, channels);
        out[channels - 1] = alpha;
        for (int c = 0; c < ts_colour_channels(channels); c++)
            out[c] = alpha == 0 ? 0 : in[c] * alpha;
    }
    return result;
}

Picture picture_luma(const Picture *layer)
{
    Picture colour = picture_premultiplied(layer), luma = picture_new(layer->rect, 1);
    for (int64_t index = 0; index < ts_rect_area(layer->rect); index++)
        luma.values[index] = pixel_luma(colour.values + index * colour.channels, colour.channels);
    picture_free(&colour);
    return luma;
}

static Kernel kernel_new(int radius)
{
    return (Kernel){radius, must_allocate(2 * (size_t)radius + 1, sizeof(double))};
}

Kernel kernel_box(int radius)
{
    Kernel kernel = kernel_new(radius);
    for (int tap = 0; tap <= 2 * radius; tap++)
        kernel.weights[tap] = 1.0 / (2 * radius + 1);
    return kernel;
}

Kernel kernel_binomial(int radius)
{
    Kernel kernel = kernel_new(radius);
    kernel.weights[0] = 1;
    for (int row = 1; row <= 2 * radius; row++)
        for (int tap = row; tap >= 0; tap--)
            kernel.weights[tap] = (kernel.weights[tap] + (tap ? kernel.weights[tap - 1] : 0)) / 2;
    return kernel;
}

Kernel kernel_gaussian(double sigma, int radius)
{
    Kernel kernel = kernel_new(radius);
    double total = 0;
    for (int i = -radius; i <= radius; i++)
        total += kernel.weights[radius + i] = i ? exp(-(double)i * i / (2 * sigma * sigma)) : 1;
    for (int tap = 0; tap <= 2 * radius; tap++)
        kernel.weights[tap] /= total;
    return kernel;
}

void kernel_fold(Kernel kernel, TsBorder border, int centre, int size, double *folded)
{
    memset(folded, 0, ((size_t)size + 1) * sizeof *folded);
    for (int i = -kernel.radius; i <= kernel.radius; i++)
        folded[border_source(border, centre + i, size)] += kernel.weights[kernel.radius + i];
}

/* Rows `top` onwards of the picture correlated down its columns. */
static Picture correlate_columns(const Picture *picture, TsBorder border, Kernel kernel, int top,
                                 int height)
{
    TsRect from = picture->rect;
    Picture result = picture_new((TsRect){from.x, top, from.width, height}, picture->channels);
    double *folded = must_allocate((size_t)from.height + 1, sizeof(double));
    for (int y = top; y < top + height; y++) {
        double *restrict out = picture_at(&result, from.x, y);
        kernel_fold(kernel, border, y - from.y, from.height, folded);
        for (int row = 0; row < from.height; row++) {
            const double *in = picture_at(picture, from.x, from.y + row), weight = folded[row];
            if (weight == 0)
                continue;
            for (int index = 0; index < from.width * picture->channels; index++)
                out[index] += weight * in[index];
        }
    }
    free(folded);
    return result;
}

/* Frees its argument. */
static Picture transposed(Picture picture)
{
    TsRect rect = picture.rect;
    Picture result =
        picture_new((TsRect){rect.y, rect.x, rect.height, rect.width}, picture.channels);
    for (int row = rect.y; row < rect.y + rect.height; row++)
        for (int column = rect.x; column < rect.x + rect.width; column++)
            memcpy(picture_at(&result, row, column), picture_at(&picture, column, row),
                   (size_t)picture.channels * sizeof(double));
    picture_free(&picture);
    return result;
}

Picture picture_correlate(const Picture *picture, TsBorder border, Kernel along_x, Kernel along_y,
                          TsRect rect)
{
    Picture half = transposed(correlate_columns(picture, border, along_y, rect.y, rect.height));
    Picture result = transposed(correlate_columns(&half, border, along_x, rect.x, rect.width));
    picture_free(&half);
    free(along_x.weights);
    free(along_y.weights);
    return result;
}

Picture picture_blur(const Picture *picture, TsBorder border, double sigma_x, double sigma_y,
                     TsRect rect)
{
    return picture_correlate(picture, border, kernel_gaussian(sigma_x, (int)ceil(8 * sigma_x)),
                             kernel_gaussian(sigma_y, (int)ceil(8 * sigma_y)), rect);
}
