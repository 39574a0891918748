#include "tests/reference/canny.h"

#include <math.h>
#include <stdlib.h>

#include "tests/reference/formulas.h"
#include "tests/reference/slope.h"

enum { MAGNITUDE, SLOPE_X, SLOPE_Y };

Picture canny_slopes(const TsSettings *settings, const Picture *layer)
{
    TsRect rect = ts_rect_grow(layer->rect, 1, 1);
    Picture luma = slope_plane(settings, layer, true, ts_get_real(settings, "sigma"),
                               ts_rect_grow(rect, SLOPE_REACH, SLOPE_REACH));
    Picture slopes = picture_new(rect, 3);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            Slope g = slope_at(slope_operators, &luma, x, y, 0);
            double *out = picture_at(&slopes, x, y);
            out[MAGNITUDE] = hypot(g.x, g.y);
            out[SLOPE_X] = g.x;
            out[SLOPE_Y] = g.y;
        }
    picture_free(&luma);
    return slopes;
}

/* How far a pixel's magnitude exceeds that one step along the gradient's line, less the margin. The
 * step is to the left or up for a `side` of -1. */
static double lead(const Picture *slopes, int x, int y, int side, Margin margin)
{
    const double *own = picture_at(slopes, x, y);
    double gx = own[SLOPE_X], gy = own[SLOPE_Y];
    int across = gx * gy < 0 ? -side : side;
    bool level = fabs(gx) >= fabs(gy);
    double major = fmax(fabs(gx), fabs(gy)), share = fmin(fabs(gx), fabs(gy)) / major;
    double straight = *(level ? picture_at(slopes, x + side, y) : picture_at(slopes, x, y + side));
    double diagonal = *(level ? picture_at(slopes, x + side, y + across)
                              : picture_at(slopes, x + across, y + side));
    double turning = margin.slope / major * fabs(diagonal - straight);
    return own[MAGNITUDE] - (straight + share * (diagonal - straight)) - margin.peak - turning;
}

Picture canny_peaks(const Picture *slopes, Margin margin)
{
    /* Neighbours that only this arithmetic's own rounding sets apart are equal. */
    const double tie = 1e-13;
    TsRect layer = ts_rect_grow(slopes->rect, -1, -1);
    Picture peaks = picture_new(slopes->rect, 1);
    for (int y = -1; y <= layer.height; y++)
        for (int x = -1; x <= layer.width; x++) {
            double magnitude = picture_at(slopes, x, y)[MAGNITUDE];
            bool faint = magnitude < fabs(margin.slope); /* and so without a sure direction */
            bool stays = ts_rect_contains(layer, (TsRect){x, y, 1, 1}) &&
                         (faint ? margin.slope < 0
                                : lead(slopes, x, y, -1, margin) > tie &&
                                      lead(slopes, x, y, 1, margin) >= -tie);
            *picture_at(&peaks, x, y) = stays ? magnitude - margin.slope : -1;
        }
    return peaks;
}

void canny_follow(const TsSettings *settings, Picture *peaks)
{
    double low = ts_get_real(settings, "low"), high = ts_get_real(settings, "high");
    int64_t area = ts_rect_area(peaks->rect), waiting = 0;
    int64_t *stack = must_allocate((size_t)area, sizeof *stack);
    for (int64_t index = 0; index < area; index++)
        if (peaks->values[index] >= high) {
            peaks->values[index] = INFINITY;
            stack[waiting++] = index;
        }
    while (waiting > 0) {
        int64_t centre = stack[--waiting];
        for (int64_t around = 0; around < 9; around++) {
            int64_t index = centre + (around / 3 - 1) * peaks->rect.width + around % 3 - 1;
            if (peaks->values[index] >= low && !isinf(peaks->values[index])) {
                peaks->values[index] = INFINITY;
                stack[waiting++] = index;
            }
        }
    }
    free(stack);
}

Picture reference_canny(const TsSettings *settings, const Picture *layer, TsRect region)
{
    int colours = ts_colour_channels(layer->channels);
    Picture slopes = canny_slopes(settings, layer), peaks = canny_peaks(&slopes, (Margin){0});
    canny_follow(settings, &peaks);
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++)
                picture_at(&result, x, y)[c] = isinf(*picture_at(&peaks, x, y)) ? 1 : 0;
    picture_free(&slopes);
    picture_free(&peaks);
    return result;
}
