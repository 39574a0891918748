/* The CPU back end: the same kernels, compiled for each instruction set. */
#pragma once

#include "core/backend.h"

/* Those that this processor can run, fastest first; ends with NULL. */
const TsBackend *const *ts_cpu_backends(void);
