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

/* All of a shared parameter, for a filter that adds its own `has_effect`. */
#define TS_LIGHT_FIELDS(light)                                                                     \
    .key = "light", .label = N_("_Light"), .help = N_("The values that are filtered"),             \
    .type = TS_PARAM_CHOICE, .initial = {.number = (light)}, .choices = ts_lights
#define TS_GAIN_FIELDS                                                                             \
    .key = "gain", .label = N_("G_ain"),                                                           \
    .help = N_("Multiplies the result, to bring out faint edges"), .type = TS_PARAM_REAL,          \
    .initial = {.number = 1}, .max = 1000, .slider_max = 10
#define TS_OFFSET_FIELDS                                                                           \
    .key = "offset", .label = N_("Offse_t"),                                                       \
    .help = N_("The value of flat areas in a signed result"), .type = TS_PARAM_REAL,               \
    .initial = {.number = 0.5}, .min = -1, .max = 1, .slider_min = -1, .slider_max = 1

extern const TsChoice ts_lights[];

/* The rest of a parameter that is an angle. */
#define TS_ANY_ANGLE                                                                               \
    .type = TS_PARAM_REAL, .min = -180, .max = 180, .slider_min = -180, .slider_max = 180,         \
    .is_angle = true

typedef enum { TS_CHANNELS_EACH, TS_CHANNELS_LUMA } TsChannels;

/* The plane, or its luma, as ts_channels_param says. */
TsPlane ts_chosen_channels(const TsSettings *settings, TsPlane plane);

/* The usual offset lies exactly between two integer codes, where float rounding would speckle a
 * flat area with both. Adding this lifts it clear, by far less than the promised accuracy. */
double ts_tie_break(TsPlane plane, double gain);
