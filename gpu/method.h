/* What the back end knows of one kind of stage. Its room in stages/ defines ts_gpu_NAME. */
#pragma once

#include "gpu/launch.h"

typedef struct {
    TsStageFunction *run; /* NULL leaves every pass with such a stage to the CPU */
    /* Optional, like the rest. For each sample on an H100: a line through the benchmark's rows. */
    double (*picoseconds)(const TsStage *stage);
    /* For each pixel of its larger side. */
    double (*scratch_bytes)(const TsStage *stage);
    /* Whether it takes so many launches that its tiles had better be large. */
    bool (*is_heavy)(const TsStage *stage);
} TsGpuMethod;

#define TS_GPU_DECLARATION(KIND, name) extern const TsGpuMethod ts_gpu_##name;

TS_EACH_STAGE(TS_GPU_DECLARATION)

extern const TsGpuMethod *const ts_gpu_methods[TS_STAGE_KINDS];

/* Of a float in each of the input's channels. */
static inline double ts_plane_bytes(const TsStage *stage)
{
    return (double)sizeof(float) * stage->input_format.channels;
}

static inline bool ts_always_heavy(const TsStage *stage)
{
    (void)stage;
    return true;
}
