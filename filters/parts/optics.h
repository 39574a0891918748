/* What `lens` and `depth-of-field` share. */
#pragma once

#include "core/filter.h"
#include "filters/parts/aperture.h"

extern const TsParam ts_lens_radius_param, ts_blades_param, ts_blade_angle_param,
    ts_highlights_param;

TsAperture ts_chosen_aperture(const TsSettings *settings);

/* Treats all of a plane's channels alike, and is linear in them. */
typedef TsPlane TsBlur(TsPlane plane, const void *context);

/* The blur's mean of colour, weighted by alpha and by `highlights`, and its mean of alpha. */
TsPlane ts_blur_with_highlights(const TsSettings *settings, TsPlane colour, TsBlur *blur,
                                const void *context);
