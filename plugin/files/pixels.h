/* Passes over a layer's pixels, for the few files that need one. */
#pragma once

#include <libgimp/gimp.h>
#include <stdbool.h>

/* Whole numbers without alpha. */
void ts_pixels_invert(GimpLayer *layer);

/* False if clear pixels had light of their own, which plain colours cannot show. */
bool ts_pixels_unpremultiply(GimpLayer *layer);

/* The numbers as they are stored, whatever either layer's curve. They are of one size and type. */
void ts_pixels_copy_numbers(GimpLayer *from, GimpLayer *to);

/* Gives each pixel the sRGB numbers that its linear light has. */
void ts_pixels_take_light_as_numbers(GimpLayer *layer);

typedef struct {
    bool has_clear, has_translucent, has_colour;
    int colours; /* of 8 bits, in what is not clear; counted up to 257 */
} TsSurvey;

TsSurvey ts_pixels_survey(GimpLayer *layer);
