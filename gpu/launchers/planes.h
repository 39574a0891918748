/* What the launchers that work on planes share. */
#pragma once

#include "gpu/kernels/planes.h"
#include "gpu/launch.h"

/* Takes memory for `planes->count` planes of `planes->rect`. */
bool ts_planes_allocate(TsPlanes *planes, TsWorker *worker, size_t element_bytes);

TsStatus ts_planes_clear(const TsPlanes *planes, TsWorker *worker, size_t element_bytes);

/* A thread for every `columns` columns of each row of `rect`, in each of `planes`: see place_in. */
TsLaunch ts_launch_over(TsGpuKernel kernel, TsRect rect, int columns, int planes);

/* Allocates `channels`, and loads the stage's input into them. */
TsStatus ts_gpu_split(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                      TsPlanes *channels);

/* Stores colour planes into the stage's output. */
TsStatus ts_gpu_merge(TsWorker *worker, const TsStage *stage, const TsTile *tile, TsPlanes colours);
