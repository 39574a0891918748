/* Native pixels for the product to read and write, with poison around them. */
#pragma once

#include "core/pixels.h"

typedef struct {
    TsView view;
    uint8_t *block;
    size_t bytes;
} Image;

/* All poison. `padding` samples lie between rows, and as many shift the first row's address. */
Image image_new(TsRect rect, TsFormat format, int padding);
void image_free(Image *image);

/* Whether every byte outside the pixels is still poison. */
bool image_guards_hold(const Image *image);

/* The largest code of an integer sample; 0 for floats. */
double sample_top(TsSample sample);

/* Stored numbers, from 0 to 1. Integers are clipped and rounded half up. */
double view_get(const TsView *view, int x, int y, int channel);
void view_set(const TsView *view, int x, int y, int channel, double value);

void view_copy(const TsView *to, const TsView *from, TsRect rect);
