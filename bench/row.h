/* A row of a benchmark: a filter, its settings and a kind of picture. */
#pragma once

#include "bench/picture.h"
#include "core/filter.h"
#include "core/plan.h"

typedef struct {
    const char *filter;
    const char *settings; /* key=value, with spaces between; `light` is `stored` unless set */
    const PictureKind *picture;
    /* The mean difference that a peer may show, in 8-bit codes, where its formula is not the same.
     */
    double leeway;
} Row;

/* False if there is no such filter. */
bool row_settings(const Row *row, TsSettings *settings);

/* A `$` at the end of `text` stands for the end of the name. */
bool row_name_has(const char *name, const char *text);

/* The one whose reach and weights a peer must match. */
static inline const TsStage *row_first_stage(const TsPlan *plan)
{
    return &plan->passes->stages.at[0]->stage;
}
