/* What the back end knows of one kind of stage. Its room in stages/ defines ts_cpu_NAME. */
#pragma once

#include "core/backend.h"
#include "cpu_fallback/rows/simd.h"

typedef struct {
    TsStageFunction *run;
    /* Nanoseconds for each sample of the output, roughly, on one core with AVX2. */
    double (*cost)(const TsStage *stage);
    /* Optional: the output tile that runs best. */
    TsSize (*tile_size)(const TsStage *stage);
    /* Otherwise denormal numbers count as 0 while the stage runs, as they would stall it. */
    bool keeps_denormals;
} TsCpuMethod;

#define TS_CPU_METHOD(name) const TsCpuMethod TS_PER_SET(ts_cpu_##name)
#define TS_CPU_DECLARATION(KIND, name) extern TS_CPU_METHOD(name);

TS_EACH_STAGE(TS_CPU_DECLARATION)
