/* The environment variables that steer a job. An empty one counts as unset. */
#pragma once

#include "core/filter.h"

/* Refuses a value that means nothing, by the variable's name. */
bool ts_environment_check(TsError *error);

/* TESSERA_BACKEND; TS_BACKEND_AUTO unless it is set and valid. */
TsBackendChoice ts_environment_backend(void);

/* TESSERA_MEMORY_MB; 0 unless it is set and valid. */
long ts_environment_megabytes(void);
