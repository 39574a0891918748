/* The scheduler: fuses arithmetic into stores, recognises the stores that have shortcuts, and cuts
 * the graph into passes. None of that changes what the graph means. */
#pragma once

#include "core/plan.h"

/* Checks the plan's graph, and makes its passes. */
bool ts_plan_schedule(TsPlan *plan, TsError *error);
