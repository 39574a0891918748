/* A plan in words, for people and for tests. */
#pragma once

#include "engine/context.h"
#include "engine/job.h"

typedef struct {
    char text[1 << 16];
} TsExplanation;

/* Adds the passes with their stages, halos, tiles and memory, on the back end that the context
 * would choose now. The job needs no pixels. */
void ts_engine_explain(TsContext *context, const TsJob *job, TsExplanation *out);
