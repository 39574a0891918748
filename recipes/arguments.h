/* A step's arguments as text: radius=3 shape=circle */
#pragma once

#include "core/filter.h"
#include "recipes/refusal.h"
#include "recipes/words.h"

/* Skips blanks, and says whether a step goes on after them. */
bool ts_step_goes_on(TsReader *reader);

/* What follows a key: `=` and a value. A text's may hold unusual blanks, as files' names do. */
const char *ts_read_value(TsReader *reader, const char *key, const TsParam *param, GError **error);

/* Changes the step by the arguments up to its end, and checks it. */
bool ts_read_arguments(TsReader *reader, TsSettings *step, GError **error);

bool ts_value_is_initial(const TsParam *param, TsValue value);

/* Those that differ from the defaults, each after a space. */
void ts_append_arguments(GString *out, const TsSettings *step);

/* One value, as a recipe has it. */
void ts_append_value(GString *out, const TsParam *param, TsValue value);

/* The key that sets this parameter and its y twin at once: `sigma` for `sigma-x`. NULL unless it
 * is an x axis. Free it. */
char *ts_recipe_both_axes_key(const TsParam *param);

/* What the parameter takes: "0 to 1500", "clamp, mirror, wrap, zero". Free it. */
char *ts_recipe_valid_values(const TsParam *param);
