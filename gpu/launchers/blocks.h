/* What the launchers of the stages that filter blocks share. */
#pragma once

#include "gpu/kernels/blocks.h"
#include "gpu/launchers/planes.h"

/* Fills in `arguments`: splits the input and any guide into opponent colours, and takes memory for
 * so many planes of changes. */
TsStatus ts_gpu_begin_blocks(TsWorker *worker, TsBlockArguments *arguments, int change_count);
