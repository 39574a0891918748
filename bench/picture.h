/* Pictures to time filters on: a photograph, with sensor noise. */
#pragma once

#include "core/pixels.h"

typedef struct {
    const char *name; /* "RGBA8" */
    TsFormat format;
    bool translucent; /* alpha varies everywhere; else it is 1 */
    bool has_gaps;    /* one pixel in a hundred is clear or, without alpha, NaN */
} PictureKind;

extern const PictureKind picture_grey8, picture_rgb8, picture_rgba8, picture_translucent8,
    picture_rgb16, picture_rgba16, picture_grey_float, picture_rgb_float, picture_rgba_float,
    picture_rgba16_gaps, picture_grey_nans, picture_grey32, picture_grey_double;

/* Packed rows of zeros, already paged in. Exits if there is no memory. */
TsView picture_allocate(int width, int height, TsFormat format);
void picture_free(TsView picture);

/* The same pixels on every call. */
TsView picture_new(int width, int height, const PictureKind *kind);

/* A map of that size: a floor that recedes, a subject in front, and a hole along its side. */
TsView picture_map_new(int width, int height);

/* The mean difference in colour, where white is 1, leaving out `margin` pixels at the edges. */
double picture_difference(const TsView *a, const TsView *b, int margin);
