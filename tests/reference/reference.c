#include <math.h>
#include <string.h>

#include "tests/reference/formulas.h"

static const Reference references[] = {
    {"binomial", reference_binomial},
    {"gaussian", reference_gaussian},
    {"box", reference_box},
    {"median", reference_median, median_window},
    {"bilateral", reference_bilateral, bilateral_window},
    {"guided", reference_guided},
    {"lens", reference_lens, lens_window},
    {"depth-of-field", reference_depth_of_field, depth_of_field_window},
    {"motion", reference_motion, motion_window},
    {"gradient", reference_gradient},
    {"laplacian", reference_laplacian},
    {"canny", reference_canny},
    {"ridges", reference_ridges},
    {"normal-map", reference_normal_map},
    {"clarity", reference_clarity},
    {"high-pass", reference_high_pass, high_pass_window},
    {"convolve", reference_convolve, convolve_window},
    {"sharpen", reference_sharpen},
    {0},
};

const Reference *reference_find(const char *name)
{
    for (const Reference *reference = references; reference->name; reference++)
        if (strcmp(reference->name, name) == 0)
            return reference;
    return NULL;
}

double setting_or_zero(const TsSettings *settings, const char *key)
{
    return ts_param_index(settings->filter, key) < 0 ? 0 : ts_get_real(settings, key);
}

void set_if_present(TsSettings *settings, const char *key, double number)
{
    if (ts_param_index(settings->filter, key) >= 0)
        ts_set_number(settings, key, number);
}

bool setting_is(const TsSettings *settings, const char *key, const char *choice)
{
    int index = ts_param_index(settings->filter, key);
    if (index < 0)
        return false;
    const TsChoice *choices = settings->filter->params[index]->choices;
    return strcmp(choices[(int)settings->values[index].number].key, choice) == 0;
}

TsBorder setting_border(const TsSettings *settings)
{
    return (TsBorder)ts_get_int(settings, "border");
}

static double decode_srgb(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double encode_srgb(double value)
{
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

static TsCurve working_curve(const TsSettings *settings, TsCurve stored)
{
    TsLight light = ts_get_light(settings);
    if (light == TS_LIGHT_STORED)
        return stored;
    return light == TS_LIGHT_LINEAR ? TS_CURVE_LINEAR : TS_CURVE_SRGB;
}

static double convert(double value, TsCurve from, TsCurve to)
{
    return from == to ? value : to == TS_CURVE_LINEAR ? decode_srgb(value) : encode_srgb(value);
}

double reference_to_working(const TsSettings *settings, TsCurve curve, double stored)
{
    return convert(stored, curve, working_curve(settings, curve));
}

double reference_to_stored(const TsSettings *settings, TsCurve curve, double working)
{
    return convert(working, working_curve(settings, curve), curve);
}

Picture picture_with_alpha_of(const Picture *layer, TsRect region, int colours)
{
    if (!ts_has_alpha(layer->channels))
        return picture_new(region, colours);
    Picture result = picture_new(region, colours + 1);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            picture_at(&result, x, y)[colours] = picture_at(layer, x, y)[layer->channels - 1];
    return result;
}

Picture picture_straightened(Picture picture)
{
    for (int64_t index = 0; index < ts_rect_area(picture.rect); index++) {
        double *pixel = picture.values + index * picture.channels;
        double alpha = pixel_alpha(pixel, picture.channels);
        for (int c = 0; c < ts_colour_channels(picture.channels); c++)
            pixel[c] = alpha == 0 ? 0 : pixel[c] / alpha;
    }
    return picture;
}
