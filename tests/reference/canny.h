/* Canny's two halves, for judging a result in which close calls may have gone either way. */
#pragma once

#include "tests/reference/reference.h"

/* By how much a comparison must be won; if negative, by how much it may be lost. */
typedef struct {
    double slope; /* in a slope, and so in its direction */
    double peak;  /* between the magnitudes of neighbours */
} Margin;

/* The magnitude and the slopes along x and y, over the layer and one pixel around it. */
Picture canny_slopes(const TsSettings *settings, const Picture *layer);

/* The magnitude less the margin at its peaks, and -1 elsewhere, which includes around the layer. */
Picture canny_peaks(const Picture *slopes, Margin margin);

/* Sets the peaks that are edges to infinity. */
void canny_follow(const TsSettings *settings, Picture *peaks);
