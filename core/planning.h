/* From settings to plans. Each function checks the settings and the layer's size first. */
#pragma once

#include "core/filter.h"
#include "core/plan.h"

/* Twice GIMP's own limit, which leaves coordinates plus halos far inside an int. */
enum { TS_MAX_SIDE = 1 << 20 };

/* All the outputs of one filter. */
bool ts_plan_filter(const TsSettings *settings, TsLayer source, TsPlan *plan, TsError *error);

/* One graph for steps that each filter the first output of the one before, just as if that were a
 * layer: clipped, rounded, and extended by the step's own border. */
bool ts_plan_steps(const TsSettings *steps, int count, TsLayer source, TsPlan *plan,
                   TsError *error);

/* A filter's later outputs alone, from two inputs: the source, and its first output. This serves a
 * caller that stores the first output in a way that the engine does not know. */
bool ts_plan_derived(const TsSettings *settings, TsLayer source, TsPlan *plan, TsError *error);
