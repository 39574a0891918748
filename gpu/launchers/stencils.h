/* The launcher of the small stencils that slide down a column, in registers. */
#pragma once

#include "gpu/kernels/stencil.h"
#include "gpu/launch.h"

/* Fills in the arguments' shape. */
TsStatus ts_launch_stencil(TsWorker *worker, TsGpuKernel kernel, TsStencilArguments *arguments);
