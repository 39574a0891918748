/* The shape of a lens's opening. */
#pragma once

enum { TS_MAX_BLADES = 12 };

typedef struct {
    int sides; /* 0 if it is round */
    double facing[TS_MAX_BLADES][2];
} TsAperture;

/* Under 3 blades it is round. One side faces `angle`, in degrees. */
TsAperture ts_aperture(int blades, double angle);

/* The radius at which the opening's edge passes through (x, y). */
double ts_aperture_distance(const TsAperture *aperture, double x, double y);

/* Of the opening with a radius of 1: how far off its corners are, and its area. */
double ts_aperture_extent(const TsAperture *aperture);
double ts_aperture_area(const TsAperture *aperture);
