/* The CUDA back end. */
#pragma once

#include "core/backend.h"

/* A cold one: nothing touches the driver before it is started. NULL if there is no memory. */
const TsBackend *ts_gpu_new(void);
