/* A plan: a checked graph, cut into the passes that compute it. */
#pragma once

#include "core/graph.h"

enum { TS_MAX_PASSES = 64, TS_MAX_LISTED_NODES = 4 * TS_MAX_NODES };

typedef struct {
    const TsNode **at;
    int count;
} TsNodes;

/* Stages that run together on each tile, from inputs and grids to one grid or to all outputs. */
typedef struct {
    TsNodes reads;    /* in the order of their first use */
    TsNodes stages;   /* in the order in which they run */
    TsNodes writes;   /* those of the stages that outlive the tile */
    TsStageKind lead; /* of the first stage that is more than pointwise */
    TsSize reach;     /* summed along the longest way through it */
    bool whole;       /* it runs as one tile */
    bool periodic;    /* past a wrapping grid's edge it computes just what the far side holds */
} TsPass;

/* Points into itself, so it is never copied. Read-only, and so thread-safe, once scheduled. */
typedef struct {
    TsGraph graph;
    TsPass passes[TS_MAX_PASSES]; /* the last one writes the outputs */
    int pass_count;
    const TsNode *lists[TS_MAX_LISTED_NODES];
    int listed;
} TsPlan;

TsLayer ts_plan_source(const TsPlan *plan);
TsFormat ts_plan_result_format(const TsPlan *plan); /* of the first output */

/* Whether the plan takes TS_U32 and TS_F64 samples. For other plans the caller converts them to
 * float, which is within the promised accuracy, and plans again. */
bool ts_plan_keeps_wide_samples(const TsPlan *plan);

/* How far a pixel's influence extends, at most; TS_REACH_UNBOUNDED if across the whole layer. */
TsSize ts_plan_reach(const TsPlan *plan);

enum { TS_REACH_UNBOUNDED = 1 << 20 };

/* The views of a pass's nodes on one tile, by their ids. The others are left uninitialised. */
typedef struct {
    TsView of[TS_MAX_NODES];
} TsViews;

/* Gives each view its rectangle and format, and no memory. */
void ts_pass_lay_out(const TsPass *pass, TsRect tile, TsViews *views);

/* What a tile needs of the first plane that the pass reads. */
TsRect ts_pass_input_rect(const TsPass *pass, TsRect tile);

/* Whether it reads more pixels than it writes, whatever the halo. */
bool ts_pass_shrinks(const TsPass *pass);
