/* What the back end knows of each kind of stage. To add one, define its TsCpuStage in a file of its
 * own, list that in meson.build, and give it a line here and in the table in backend.c. */
#pragma once

#include "cpu_fallback/rows.h"

typedef struct {
    TsStageFunction *run;
    /* Nanoseconds for each sample of the output, roughly, on one core with AVX2. */
    double (*cost)(const TsStage *stage);
    /* Optional: the output tile that runs best. */
    TsSize (*tile_size)(const TsStage *stage);
    /* Otherwise denormal numbers count as 0 while the stage runs, as they would stall it. */
    bool keeps_denormals;
} TsCpuStage;

extern const TsCpuStage TS_PER_SET(ts_cpu_median);
extern const TsCpuStage TS_PER_SET(ts_cpu_binomial);
extern const TsCpuStage TS_PER_SET(ts_cpu_box);
extern const TsCpuStage TS_PER_SET(ts_cpu_bin);
extern const TsCpuStage TS_PER_SET(ts_cpu_guided);
extern const TsCpuStage TS_PER_SET(ts_cpu_bilateral);
extern const TsCpuStage TS_PER_SET(ts_cpu_separable);
extern const TsCpuStage TS_PER_SET(ts_cpu_dense);
extern const TsCpuStage TS_PER_SET(ts_cpu_gradient);
extern const TsCpuStage TS_PER_SET(ts_cpu_resample);
extern const TsCpuStage TS_PER_SET(ts_cpu_canny);
