/* High-pass, and the backgrounds that it takes away. */
#include <math.h>

#include "tests/reference/formulas.h"

static int radius_of(const TsSettings *settings)
{
    return (int)round(ts_get_real(settings, "size"));
}

double high_pass_window(const TsSettings *settings)
{
    return setting_is(settings, "background", "median") ? pow(2 * radius_of(settings) + 1, 2) : 1;
}

/* Both of these pass over a NaN. */
typedef double Extreme(double, double);

/* Makes a NaN of each value of the picture whose sample of the layer takes no part. */
static void leave_out(Picture *picture, const Picture *layer, TsBorder border, int channel)
{
    TsRect rect = picture->rect;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            const double *pixel = picture_extended_at(layer, border, x, y);
            if (isnan(pixel[channel]) || pixel_alpha(pixel, layer->channels) == 0)
                *picture_at(picture, x, y) = NAN;
        }
}

/* The extreme of the values `step` to either side and of the value itself. Frees its argument. */
static Picture widened(Picture picture, Extreme *extreme, int step_x, int step_y)
{
    TsRect rect = ts_rect_grow(picture.rect, -step_x, -step_y);
    Picture result = picture_new(rect, 1);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            *picture_at(&result, x, y) =
                extreme(extreme(*picture_at(&picture, x - step_x, y - step_y),
                                *picture_at(&picture, x + step_x, y + step_y)),
                        *picture_at(&picture, x, y));
    picture_free(&picture);
    return result;
}

/* Nine squares side by side make one of up to thrice their width. Frees its argument. */
static Picture extreme_of_squares(Picture picture, Extreme *extreme, int radius)
{
    for (int done = 0, step; done < radius; done += step) {
        step = ts_min(2 * done + 1, radius - done);
        picture = widened(widened(picture, extreme, 0, step), extreme, step, 0);
    }
    return picture;
}

static Picture opened_channel(const TsSettings *settings, const Picture *layer, TsRect region,
                              int channel)
{
    TsBorder border = setting_border(settings);
    bool dark = setting_is(settings, "background", "dark");
    /* Beyond this size, a square holds nothing new. */
    int radius = ts_min(radius_of(settings), ts_max(layer->rect.width, layer->rect.height));
    TsRect wide = ts_rect_grow(region, 2 * radius, 2 * radius);
    Picture plane = picture_new(wide, 1);
    for (int y = wide.y; y < wide.y + wide.height; y++)
        for (int x = wide.x; x < wide.x + wide.width; x++)
            *picture_at(&plane, x, y) = picture_extended_at(layer, border, x, y)[channel];
    for (int step = 0; step < 2; step++) {
        leave_out(&plane, layer, border, channel);
        plane = extreme_of_squares(plane, dark == (step == 0) ? fmin : fmax, radius);
    }
    return plane;
}

static Picture opened(const TsSettings *settings, const Picture *layer, TsRect region)
{
    Picture result = picture_new(region, layer->channels);
    for (int c = 0; c < ts_colour_channels(layer->channels); c++) {
        Picture plane = opened_channel(settings, layer, region, c);
        for (int64_t index = 0; index < ts_rect_area(region); index++)
            result.values[index * result.channels + c] = plane.values[index];
        picture_free(&plane);
    }
    return result;
}

Picture reference_background(const TsSettings *settings, const Picture *layer, TsRect region)
{
    TsBorder border = setting_border(settings);
    if (setting_is(settings, "background", "median"))
        return picture_percentile(layer, border, radius_of(settings), false, 50, region);
    if (!setting_is(settings, "background", "gaussian"))
        return opened(settings, layer, region);
    double sigma = ts_get_real(settings, "size");
    Picture weighted = picture_premultiplied(layer);
    Picture blurred = picture_straightened(picture_blur(&weighted, border, sigma, sigma, region));
    picture_free(&weighted);
    return blurred;
}

Picture reference_high_pass(const TsSettings *settings, const Picture *layer, TsRect region)
{
    bool divides = setting_is(settings, "mode", "divide");
    double offset = ts_get_real(settings, "offset");
    int colours = ts_colour_channels(layer->channels);
    Picture ground = reference_background(settings, layer, region);
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++) {
                double own = picture_at(layer, x, y)[c], b = picture_at(&ground, x, y)[c];
                picture_at(&result, x, y)[c] = !divides   ? offset + (own - b)
                                               : b < 1e-6 ? 1
                                                          : own / b;
            }
    picture_free(&ground);
    return result;
}
