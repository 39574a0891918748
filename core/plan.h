/* A plan: the stages that compute one filter, with its settings, on one layer. */
#pragma once

#include "core/border.h"
#include "core/stage.h"

enum { TS_MAX_STAGES = 12, TS_MAX_PASSES = 5, TS_MAX_DENSE_SIDE = 63 };

/* A layer's pixels run from (0, 0) to its size. */
typedef struct {
    int width, height;
    TsFormat format;
} TsLayer;

/* Stages that run together on each tile. The first pass reads the layer, the last writes the
 * result, and between two passes stands a small grid in host memory, extended like the layer. */
typedef struct {
    const TsStage *stages;
    int stage_count;
    TsLayer output;
    bool whole_grid; /* runs as one tile, in place, on all of the previous pass's output */
} TsPass;

/* Points into itself, so it is never copied. Read-only, and so thread-safe, once finished. */
typedef struct {
    TsLayer source;
    TsBorder border;
    TsLoad load; /* of the first stage; a filter may set `luma` before it adds one */
    TsStage stages[TS_MAX_STAGES];
    int stage_count;
    TsPass passes[TS_MAX_PASSES];
    int pass_count;
    float dense_weights[TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE];
} TsPlan;

void ts_plan_begin(TsPlan *plan, TsLayer source, TsBorder border, TsTransfer transfer);

/* Appends a stage that writes a float plane. Returns it, for a stage that needs another load or
 * output format than the plan gave it. */
TsStage *ts_plan_add(TsPlan *plan, TsStage stage);

/* Ends the pass: the last stage's output is a grid of this size, which the next stage reads. */
TsPass *ts_plan_end_pass(TsPlan *plan, int width, int height);

/* Makes the last stage write the result: the source's format, or RGB from three values. */
void ts_plan_finish(TsPlan *plan, TsFinish finish);

TsFormat ts_plan_result_format(const TsPlan *plan);

/* Whether the plan takes TS_U32 and TS_F64 samples. For other plans the caller converts them to
 * float, which is within the promised accuracy, and plans again. */
bool ts_plan_keeps_wide_samples(const TsPlan *plan);

/* How far a pixel's influence extends, at most; TS_REACH_UNBOUNDED if across the whole layer. */
void ts_plan_reach(const TsPlan *plan, int *reach_x, int *reach_y);

enum { TS_REACH_UNBOUNDED = 1 << 20 };

TsRect ts_pass_input_rect(const TsPass *pass, TsRect output);
