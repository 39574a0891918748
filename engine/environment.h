/* The environment variables that steer a job. An empty one counts as unset. */
#pragma once

#include "core/filter.h"

/* Refuses a value that means nothing, by the variable's name. */
bool ts_environment_check(TsError *error);

/* TESSERA_BACKEND; TS_BACKEND_AUTO unless it is set and valid. */
TsBackendChoice ts_environment_backend(void);

/* TESSERA_MEMORY_MB; 0 unless it is set and valid. */
long ts_environment_megabytes(void);

/* How many processes of a batch share the machine; 1 if this one is alone. */
int ts_environment_sharers(void);

/* How many of them compute at a time, which leaves out those that read or write a file. */
int ts_environment_crowding(void);

/* This process's part of the free memory for GEGL's tiles; 0 if it is alone. */
long ts_environment_cache_megabytes(void);
