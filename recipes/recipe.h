/* Filters in a chain, as text: median radius=2 | convolve kernel="1 2 1" */
#pragma once

#include "core/filter.h"
#include "recipes/refusal.h"

enum { TS_MAX_RECIPE_STEPS = 32, TS_MAX_RECIPE_BYTES = 1 << 20 };

typedef struct {
    int count; /* at least 1 */
    TsSettings steps[TS_MAX_RECIPE_STEPS];
    GStringChunk *texts; /* which the steps borrow */
} TsRecipe;

/* Takes any bytes, in any locale. Returns valid settings, or NULL and an error that names the
 * mistake and lists what would have been valid. */
TsRecipe *ts_recipe_parse(const char *text, GError **error);
void ts_recipe_free(TsRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsRecipe, ts_recipe_free)

/* The key that sets this parameter and its y twin at once: `sigma` for `sigma-x`. NULL unless it
 * is an x axis. Free it. */
char *ts_recipe_both_axes_key(const TsParam *param);

/* What the parameter takes: "0 to 1500", "clamp, mirror, wrap, zero". Free it. */
char *ts_recipe_valid_values(const TsParam *param);
