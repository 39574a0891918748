/* Parameters and stages that several filters use. */
#pragma once

#include "core/filter.h"

extern const TsParam ts_border_param, ts_backend_param;

/* `light`, by its default. */
extern const TsParam ts_linear_light_param, ts_perceptual_light_param, ts_stored_light_param;

extern const TsParam ts_operator_param, ts_channels_param, ts_gain_param, ts_offset_param;

/* The values of ts_operator_param and ts_channels_param. */
typedef enum { TS_SOBEL, TS_SCHARR, TS_PREWITT, TS_SMOOTH5 } TsOperator;
typedef enum { TS_CHANNELS_EACH, TS_CHANNELS_LUMA } TsChannels;

TsStage ts_gradient_stage(TsOperator weights, TsGradientComponent component, double gain);

TsStage ts_separable_stage(TsTaps x, TsTaps y);

TsStage ts_bilateral_stage(double sigma_space, double sigma_range, TsSample sample);

/* Must come first in a plan. Adds at least one stage, and ends passes if the blur is wide. */
void ts_plan_add_gaussian(TsPlan *plan, double sigma_x, double sigma_y);

/* The same on a finer grid, for a stage that looks for the peaks of the slope. */
void ts_plan_add_gaussian_for_slopes(TsPlan *plan, double sigma);
