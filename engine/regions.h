/* What each pass of a plan must compute for a job. */
#pragma once

#include "engine/job.h"

/* A pass's output over a region. Passes that lead up to it run as often as it needs them, but whole
 * grids are goals of their own. */
typedef struct {
    int pass;
    TsRect region;
} TsGoal;

typedef struct {
    TsGoal at[TS_MAX_PASSES];
    int count;
} TsGoals;

/* The whole grids that the job needs and has not kept, and then its results. */
TsGoals ts_goals(const TsJob *job);

typedef struct {
    TsRect of_pass[TS_MAX_PASSES];  /* empty for a pass that need not run */
    int last_reader[TS_MAX_PASSES]; /* the pass after which a grid can go */
    size_t grid_bytes;              /* the most that such grids take at one time */
    TsRect of_input[TS_MAX_INPUTS]; /* all that the passes read, with the border */
} TsRegions;

TsRegions ts_regions(const TsPlan *plan, TsGoal goal);

/* What this part of a node takes when it is stored. */
size_t ts_bytes_in(const TsNode *node, TsRect rect);

/* The pass that writes this grid. */
int ts_pass_of(const TsPlan *plan, const TsNode *grid);
