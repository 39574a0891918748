/* The launchers of the stages. */
#pragma once

#include "gpu/launch.h"

TsStageFunction ts_gpu_separable, ts_gpu_dense, ts_gpu_gradient_in_patches;
TsStageFunction ts_gpu_binomial, ts_gpu_gradient;
TsStageFunction ts_gpu_resample;
TsStageFunction ts_gpu_box, ts_gpu_box_of_floats, ts_gpu_bin, ts_gpu_guided, ts_gpu_bilateral;
TsStageFunction ts_gpu_canny;
TsStageFunction ts_gpu_median;

/* A faster way for some separable stages. */
bool ts_gpu_is_narrow(const TsStage *stage);
TsStageFunction ts_gpu_narrow;

/* Queues a stage of any kind. */
TsStageFunction ts_gpu_stage;
