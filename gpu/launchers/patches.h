/* What the launchers of kernels that work from patches in shared memory share. */
#pragma once

#include "gpu/kernels/patch.h"
#include "gpu/launch.h"

enum { TS_WIDEST_PATCH = 64 };

/* Of a patch for `columns` outputs. */
size_t ts_patch_bytes(const TsStage *stage, int columns, int reach_x, int rows);

/* The rows that a block computes at a time. */
int ts_band_rows(const TsStage *stage);

/* For a kernel whose blocks each compute one band of TS_WIDEST_PATCH columns. */
TsLaunch ts_launch_in_bands(TsGpuKernel kernel, const TsStage *stage, TsRect output,
                            int patch_rows);
