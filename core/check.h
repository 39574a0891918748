/* The checker: what it passes, the scheduler and the back ends take on trust. */
#pragma once

#include "core/graph.h"

/* Refuses a graph that cannot run, and names the node. */
bool ts_graph_check(TsGraph *graph, TsError *error);
