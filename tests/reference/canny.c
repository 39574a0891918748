#include <math.h>
#include <stdlib.h>

#include "tests/reference/formulas.h"
#include "tests/reference/slope.h"

enum { MAGNITUDE, SLOPE_X, SLOPE_Y };

/* Over the layer and one pixel around it. */
static Picture find_slopes(const TsSettings *settings, const Picture *layer)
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

/* The magnitude one step along the gradient's line: to the left or up for a `side` of -1. */
static double neighbour(const Picture *slopes, int x, int y, int side)
{
    double gx = picture_at(slopes, x, y)[SLOPE_X], gy = picture_at(slopes, x, y)[SLOPE_Y];
    int across = gx * gy < 0 ? -side : side;
    bool level = fabs(gx) >= fabs(gy);
    double share = level ? fabs(gy / gx) : fabs(gx / gy);
    double straight = *(level ? picture_at(slopes, x + side, y) : picture_at(slopes, x, y + side));
    double diagonal = *(level ? picture_at(slopes, x + side, y + across)
                              : picture_at(slopes, x + across, y + side));
    return straight + share * (diagonal - straight);
}

/* The magnitude at its maxima, and -1 elsewhere, which includes one pixel around the layer. */
static Picture thin(const Picture *slopes, TsRect layer)
{
    /* Neighbours that only this arithmetic's own rounding sets apart are equal. */
    const double tie = 1e-13;
    Picture ridges = picture_new(slopes->rect, 1);
    for (int y = -1; y <= layer.height; y++)
        for (int x = -1; x <= layer.width; x++) {
            double magnitude = picture_at(slopes, x, y)[MAGNITUDE];
            bool stays = ts_rect_contains(layer, (TsRect){x, y, 1, 1}) &&
                         magnitude > neighbour(slopes, x, y, -1) + tie &&
                         magnitude >= neighbour(slopes, x, y, 1) - tie;
            *picture_at(&ridges, x, y) = stays ? magnitude : -1;
        }
    return ridges;
}

/* Sets the edges to infinity. */
static void follow(Picture *ridges, double low, double high)
{
    int64_t area = ts_rect_area(ridges->rect), waiting = 0;
    int64_t *stack = must_allocate((size_t)area, sizeof *stack);
    for (int64_t index = 0; index < area; index++)
        if (ridges->values[index] >= high) {
            ridges->values[index] = INFINITY;
            stack[waiting++] = index;
        }
    while (waiting > 0) {
        int64_t centre = stack[--waiting];
        for (int64_t around = 0; around < 9; around++) {
            int64_t index = centre + (around / 3 - 1) * ridges->rect.width + around % 3 - 1;
            if (ridges->values[index] >= low && !isinf(ridges->values[index])) {
                ridges->values[index] = INFINITY;
                stack[waiting++] = index;
            }
        }
    }
    free(stack);
}

Picture reference_canny(const TsSettings *settings, const Picture *layer, TsRect region)
{
    int colours = ts_colour_channels(layer->channels);
    Picture slopes = find_slopes(settings, layer), ridges = thin(&slopes, layer->rect);
    follow(&ridges, ts_get_real(settings, "low"), ts_get_real(settings, "high"));
    Picture result = picture_with_alpha_of(layer, region, colours);
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            for (int c = 0; c < colours; c++)
                picture_at(&result, x, y)[c] = isinf(*picture_at(&ridges, x, y)) ? 1 : 0;
    picture_free(&slopes);
    picture_free(&ridges);
    return result;
}
