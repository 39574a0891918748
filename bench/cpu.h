/* The CPU benchmark: its rows, and the libraries that Tessera races on them. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "bench/picture.h"
#include "core/filter.h"

typedef struct {
    const char *filter;
    const char *settings; /* key=value, with spaces between; `light` is `stored` unless set */
    const PictureKind *picture;
    /* The mean difference that a peer may show, in 8-bit codes, where its formula is not the same.
     */
    double leeway;
} Row;

/* Ends with an empty row. */
extern const Row cpu_rows[];

/* False if this build lacks the row's filter. */
bool row_settings(const Row *row, TsSettings *settings);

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

/* A peer that the build did not find has the address NULL. */
extern const Runner opencv_runner __attribute__((weak)), vips_runner __attribute__((weak));

#ifdef __cplusplus
}
#endif
