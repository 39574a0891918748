#include <math.h>

#include "tests/reference/formulas.h"
#include "tests/reference/slope.h"

static double ridge_at(const Picture *smooth, int x, int y, double sign)
{
#define AT(dx, dy) (sign * *picture_at(smooth, x + (dx), y + (dy)))
    double xx = AT(-1, 0) - 2 * AT(0, 0) + AT(1, 0), yy = AT(0, -1) - 2 * AT(0, 0) + AT(0, 1);
    double xy = (AT(-1, -1) - AT(1, -1) - AT(-1, 1) + AT(1, 1)) / 4;
#undef AT
    return fmax(0, sqrt((xx - yy) * (xx - yy) / 4 + xy * xy) - (xx + yy) / 2);
}

Picture reference_ridges(const TsSettings *settings, const Picture *layer, TsRect region)
{
    double sign = setting_is(settings, "polarity", "dark") ? -1 : 1;
    double gain = ts_get_real(settings, "gain");
    int colours = ts_colour_channels(layer->channels);
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int k = 0; k < ts_get_int(settings, "scales"); k++) {
        double s = ts_get_real(settings, "sigma") * pow(M_SQRT2, k);
        Picture smooth = slope_plane(settings, layer, true, s, ts_rect_grow(region, 1, 1));
        for (int y = region.y; y < region.y + region.height; y++)
            for (int x = region.x; x < region.x + region.width; x++) {
                double ridge = gain * s * s * ridge_at(&smooth, x, y, sign);
                for (int c = 0; c < colours; c++)
                    picture_at(&result, x, y)[c] = fmax(picture_at(&result, x, y)[c], ridge);
            }
        picture_free(&smooth);
    }
    return result;
}
