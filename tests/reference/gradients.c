#include <math.h>

#include "tests/reference/formulas.h"
#include "tests/reference/slope.h"

const Operator slope_operators[4] = {
    {"sobel", {0, 1, 2, 1, 0}, {0, -1, 0, 1, 0}, 4},
    {"scharr", {0, 3, 10, 3, 0}, {0, -1, 0, 1, 0}, 16},
    {"prewitt", {0, 1, 1, 1, 0}, {0, -1, 0, 1, 0}, 3},
    {"smooth5", {1, 6, 12, 6, 1}, {-1, -3, 0, 3, 1}, 104},
};

static const Operator *chosen_operator(const TsSettings *settings)
{
    const Operator *weights = slope_operators;
    while (!setting_is(settings, "operator", weights->name))
        weights++;
    return weights;
}

Slope slope_at(const Operator *weights, const Picture *plane, int x, int y, int channel)
{
    /* The differences sum to 0, so taking the centre off changes nothing but makes flat exact. */
    double centre = picture_at(plane, x, y)[channel];
    Slope slope = {0, 0};
    int unused = weights->smoothing[0] == 0;
    for (int row = unused; row < 5 - unused; row++)
        for (int column = unused; column < 5 - unused; column++) {
            double value = picture_at(plane, x + column - 2, y + row - 2)[channel] - centre;
            slope.x += weights->smoothing[row] * weights->difference[column] * value;
            slope.y += weights->smoothing[column] * weights->difference[row] * value;
        }
    return (Slope){slope.x / weights->divisor, slope.y / weights->divisor};
}

Picture slope_plane(const TsSettings *settings, const Picture *layer, bool luma, double sigma,
                    TsRect rect)
{
    Picture values = luma ? picture_luma(layer) : picture_premultiplied(layer);
    Picture plane = picture_blur(&values, setting_border(settings), sigma, sigma, rect);
    picture_free(&values);
    return plane;
}

/* The `channels` argument's plane around `region`. */
static Picture chosen_plane(const TsSettings *settings, const Picture *layer, double sigma,
                            TsRect region)
{
    return slope_plane(settings, layer, setting_is(settings, "channels", "luma"), sigma,
                       ts_rect_grow(region, SLOPE_REACH, SLOPE_REACH));
}

static double turns(Slope slope)
{
    double angle = slope.x == 0 && slope.y == 0 ? 0 : atan2(slope.y, slope.x) / (2 * M_PI);
    return angle - floor(angle);
}

Picture reference_gradient(const TsSettings *settings, const Picture *layer, TsRect region)
{
    const Operator *weights = chosen_operator(settings);
    double gain = ts_get_real(settings, "gain"), offset = ts_get_real(settings, "offset");
    bool magnitude = setting_is(settings, "component", "magnitude");
    bool direction = setting_is(settings, "component", "direction");
    bool along_x = setting_is(settings, "component", "x");
    int colours = ts_colour_channels(layer->channels);
    Picture plane = chosen_plane(settings, layer, 0, region);
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++) {
                Slope g = slope_at(weights, &plane, x, y, c % plane.channels);
                picture_at(&result, x, y)[c] = magnitude ? gain * hypot(g.x, g.y)
                                               : direction
                                                   ? turns(g)
                                                   : offset + gain * (along_x ? g.x : g.y) / 2;
            }
    picture_free(&plane);
    return result;
}

static double laplacian_at(const Picture *plane, int x, int y, int c)
{
    return picture_at(plane, x - 1, y)[c] + picture_at(plane, x + 1, y)[c] +
           picture_at(plane, x, y - 1)[c] + picture_at(plane, x, y + 1)[c] -
           4 * picture_at(plane, x, y)[c];
}

Picture reference_laplacian(const TsSettings *settings, const Picture *layer, TsRect region)
{
    double gain = ts_get_real(settings, "gain"), offset = ts_get_real(settings, "offset");
    int colours = ts_colour_channels(layer->channels);
    Picture plane = chosen_plane(settings, layer, ts_get_real(settings, "sigma"), region);
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++)
                picture_at(&result, x, y)[c] =
                    offset + gain * laplacian_at(&plane, x, y, c % plane.channels) / 8;
    picture_free(&plane);
    return result;
}

Picture reference_normal_map(const TsSettings *settings, const Picture *layer, TsRect region)
{
    const Operator *weights = chosen_operator(settings);
    double strength = ts_get_real(settings, "strength");
    double sign_y = ts_get_int(settings, "flip-y") ? -1 : 1;
    Picture heights = slope_plane(settings, layer, true, ts_get_real(settings, "sigma"),
                                  ts_rect_grow(region, SLOPE_REACH, SLOPE_REACH));
    for (int64_t index = 0; ts_get_int(settings, "invert") && index < ts_rect_area(heights.rect);
         index++)
        heights.values[index] = 1 - heights.values[index];
    Picture result = picture_with_alpha_of(layer, region, 3);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++) {
            Slope g = slope_at(weights, &heights, x, y, 0);
            double normal[] = {-strength * g.x, sign_y * strength * g.y, 1};
            double length = hypot(hypot(normal[0], normal[1]), normal[2]);
            for (int c = 0; c < 3; c++)
                picture_at(&result, x, y)[c] = 0.5 + normal[c] / length / 2;
        }
    picture_free(&heights);
    return result;
}
