/* Every filter's formula, plainly and in double precision. Shares no computation with the product.
 *
 * Pictures here hold working values with straight alpha, neither clipped nor rounded.
 */
#pragma once

#include "core/filter.h"
#include "tests/reference/picture.h"

/* `layer` starts at (0, 0); the result covers `region`. */
typedef Picture Formula(const TsSettings *settings, const Picture *layer, TsRect region);

typedef struct {
    const char *name;
    Formula *formula;
    /* Samples visited for each pixel. NULL if it is cheaper to do a whole region at once. */
    double (*window)(const TsSettings *settings);
} Reference;

const Reference *reference_find(const char *name); /* NULL if there is none */

/* One colour value, from the layer's curve to the settings' light and back. */
double reference_to_working(const TsSettings *settings, TsCurve curve, double stored);
double reference_to_stored(const TsSettings *settings, TsCurve curve, double working);

/* The sum of the sizes of convolve's weights, over its divisor. */
double reference_convolve_gain(const TsSettings *settings);

/* What high-pass takes away. */
Formula reference_background;

/* The map that a filter gets in every case that brings none of its own. */
double reference_depth(int x, int y);

/* For code that serves filters with and without this argument. */
double setting_or_zero(const TsSettings *settings, const char *key);
void set_if_present(TsSettings *settings, const char *key, double number);

bool setting_is(const TsSettings *settings, const char *key, const char *choice);
TsBorder setting_border(const TsSettings *settings);
