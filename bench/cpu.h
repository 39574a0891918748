/* The CPU benchmark: its rows, and the libraries that Tessera races on them. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "bench/row.h"

/* Ends with an empty row. */
extern const Row cpu_rows[];

typedef struct {
    const TsSettings *settings;
    const TsPlan *plan;
    int threads;
    TsView source, result;
} Work;

typedef struct {
    const char *name;
    /* False if it has no way to do this work. */
    bool (*run)(const Work *work);
} Runner;

extern const Runner opencv_runner, vips_runner;

#ifdef __cplusplus
}
#endif
