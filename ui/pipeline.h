/* Steps in a row, each of which filters the stored result of the one before. It computes only what
 * is asked for, and keeps that until the step or an earlier one changes. */
#pragma once

#include <stdatomic.h>

#include "engine/job.h"
#include "gegl/companion.h"

typedef struct {
    TsSettings settings;
    TsCompanion map; /* borrowed; without pixels if the filter has none */
} TsPipelineStep;

/* How another thread follows the work, and stops it. */
typedef struct {
    atomic_bool is_cancelled;
    _Atomic double fraction;
} TsWatch;

typedef struct TsPipeline TsPipeline;

/* Borrows the buffers, which share their coordinates. `selection` may be NULL. */
TsPipeline *ts_pipeline_new(GeglBuffer *source, GeglBuffer *selection, const char *route);
void ts_pipeline_free(TsPipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsPipeline, ts_pipeline_free)

/* Copies the TsPipelineSteps, which are valid and at least one. */
void ts_pipeline_set(TsPipeline *pipeline, const GArray *steps);

/* Roughly how many seconds ts_pipeline_compute would take. */
double ts_pipeline_estimate(TsPipeline *pipeline, GeglRectangle region);

/* On success the report sums up each step's latest run. */
TsStatus ts_pipeline_compute(TsPipeline *pipeline, GeglRectangle region, TsWatch *watch,
                             TsReport *report);

/* An output of the last step. It is right where it has been computed, and stays so for whoever
 * keeps a reference. */
GeglBuffer *ts_pipeline_result(const TsPipeline *pipeline, int output);
