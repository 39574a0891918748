/* The smoothing filters that are made of weighted means. */
#include <math.h>
#include <string.h>

#include "tests/reference/formulas.h"

static Picture weighted_mean(const TsSettings *settings, const Picture *layer, Kernel along_x,
                             Kernel along_y, TsRect region)
{
    Picture weighted = picture_premultiplied(layer);
    Picture sums = picture_correlate(&weighted, setting_border(settings), along_x, along_y, region);
    picture_free(&weighted);
    return picture_straightened(sums);
}

Picture reference_binomial(const TsSettings *settings, const Picture *layer, TsRect region)
{
    int radius = ts_get_int(settings, "radius");
    return weighted_mean(settings, layer, kernel_binomial(radius), kernel_binomial(radius), region);
}

Picture reference_gaussian(const TsSettings *settings, const Picture *layer, TsRect region)
{
    Picture weighted = picture_premultiplied(layer);
    Picture sums =
        picture_blur(&weighted, setting_border(settings), ts_get_real(settings, "sigma-x"),
                     ts_get_real(settings, "sigma-y"), region);
    picture_free(&weighted);
    return picture_straightened(sums);
}

static int window_centre(int position, int step, int size)
{
    return ts_min(position / step * step + step / 2, size - 1);
}

Picture reference_box(const TsSettings *settings, const Picture *layer, TsRect region)
{
    Picture means = weighted_mean(settings, layer, kernel_box(ts_get_int(settings, "radius-x")),
                                  kernel_box(ts_get_int(settings, "radius-y")), layer->rect);
    Picture result = picture_new(region, layer->channels);
    int step_x = ts_get_int(settings, "step-x"), step_y = ts_get_int(settings, "step-y");
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            memcpy(picture_at(&result, x, y),
                   picture_at(&means, window_centre(x, step_x, layer->rect.width),
                              window_centre(y, step_y, layer->rect.height)),
                   (size_t)layer->channels * sizeof(double));
    picture_free(&means);
    return result;
}

/* The guided filter's planes hold two values times alpha, then alpha. Frees its argument. */
static Picture window_means(Picture plane, TsBorder border, int radius, TsRect rect)
{
    Picture means = picture_correlate(&plane, border, kernel_box(radius), kernel_box(radius), rect);
    picture_free(&plane);
    return means;
}

static Picture moments(const Picture *layer, int channel)
{
    Picture plane = picture_new(layer->rect, 3);
    for (int64_t index = 0; index < ts_rect_area(layer->rect); index++) {
        const double *in = layer->values + index * layer->channels;
        double *out = plane.values + index * 3, alpha = pixel_alpha(in, layer->channels);
        out[0] = alpha == 0 ? 0 : alpha * in[channel];
        out[1] = alpha == 0 ? 0 : alpha * in[channel] * in[channel];
        out[2] = alpha;
    }
    return plane;
}

/* From the means of the moments to a and b, in place. */
static void fit_lines(const TsSettings *settings, const Picture *layer, Picture *plane)
{
    TsBorder border = setting_border(settings);
    double epsilon = ts_get_real(settings, "epsilon");
    TsRect rect = plane->rect;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            double *fit = picture_at(plane, x, y);
            double alpha = pixel_alpha(picture_extended_at(layer, border, x, y), layer->channels);
            double weight = ts_has_alpha(layer->channels) ? fit[2] : 1;
            double mean = fit[0] / weight, variance = fmax(fit[1] / weight - mean * mean, 0);
            double a = variance / (variance + epsilon);
            fit[0] = alpha == 0 ? 0 : alpha * a;
            fit[1] = alpha == 0 ? 0 : alpha * (1 - a) * mean;
            fit[2] = alpha;
        }
}

/* What the plain filter takes away, times alpha, over any rectangle. */
static Picture removed_by_guided(const TsSettings *settings, const Picture *layer, TsRect rect)
{
    TsBorder border = setting_border(settings);
    int radius = ts_get_int(settings, "radius"), channels = layer->channels;
    Picture removed = picture_new(rect, channels);
    for (int c = 0; c < ts_colour_channels(channels); c++) {
        Picture fits =
            window_means(moments(layer, c), border, radius, ts_rect_grow(rect, radius, radius));
        fit_lines(settings, layer, &fits);
        Picture means = window_means(fits, TS_BORDER_ZERO, radius, rect);
        for (int y = rect.y; y < rect.y + rect.height; y++)
            for (int x = rect.x; x < rect.x + rect.width; x++) {
                const double *mean = picture_at(&means, x, y);
                const double *pixel = picture_extended_at(layer, border, x, y);
                double alpha = pixel_alpha(pixel, channels), *out = picture_at(&removed, x, y);
                if (alpha != 0)
                    out[c] = alpha * (pixel[c] - (mean[0] * pixel[c] + mean[1]) / mean[2]);
                if (ts_has_alpha(channels))
                    out[channels - 1] = alpha;
            }
        picture_free(&means);
    }
    return removed;
}

Picture reference_guided(const TsSettings *settings, const Picture *layer, TsRect region)
{
    double amount = ts_get_real(settings, "amount"), texture = ts_get_real(settings, "texture");
    int colours = ts_colour_channels(layer->channels), margin = (int)ceil(5.5 * texture);
    Picture removed = removed_by_guided(settings, layer, ts_rect_grow(region, margin, margin));
    Picture blotches =
        picture_straightened(picture_blur(&removed, TS_BORDER_CLAMP, texture, texture, region));
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++)
                picture_at(&result, x, y)[c] =
                    picture_at(layer, x, y)[c] - amount * picture_at(&blotches, x, y)[c];
    picture_free(&removed);
    picture_free(&blotches);
    return result;
}
