/* Parameters that several filters use. */
#pragma once

#include "core/filter.h"

extern const TsParam ts_border_param, ts_mirror_border_param, ts_backend_param;

/* Every filter of the Smoothing family has it. */
extern const TsParam ts_outside_param;

/* `light`, by its default. */
extern const TsParam ts_linear_light_param, ts_perceptual_light_param, ts_stored_light_param;

extern const TsParam ts_operator_param, ts_channels_param, ts_gain_param, ts_offset_param;
extern const TsParam ts_noise_param;

/* The rest of a parameter that is an angle. */
#define TS_ANY_ANGLE                                                                               \
    .type = TS_PARAM_REAL, .min = -180, .max = 180, .slider_min = -180, .slider_max = 180,         \
    .is_angle = true

typedef enum { TS_CHANNELS_EACH, TS_CHANNELS_LUMA } TsChannels;

/* The plane, or its luma, as ts_channels_param says. */
TsPlane ts_chosen_channels(const TsSettings *settings, TsPlane plane);
