/* Filters in a chain, as text: median radius=2 | convolve kernel="1 2 1" */
#pragma once

#include "core/filter.h"
#include "recipes/preset_file.h"

enum { TS_MAX_RECIPE_STEPS = 32, TS_MAX_RECIPE_BYTES = 1 << 20 };

typedef struct {
    int count; /* at least 1 */
    TsSettings steps[TS_MAX_RECIPE_STEPS];
    GStringChunk *texts; /* which the steps borrow */
} TsRecipe;

/* Takes any bytes, in any locale. Returns valid settings, with each preset replaced by its
 * steps; or NULL and an error that names the mistake and lists what would have been valid. */
TsRecipe *ts_recipe_parse(const char *text, GError **error);
void ts_recipe_free(TsRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsRecipe, ts_recipe_free)

/* The same, with these own presets instead of the profile's. */
TsRecipe *ts_recipe_parse_with(const char *text, const TsPresetFile *own, GError **error);

/* The text that parses back to exactly these valid steps, without their defaults. A map is written
 * only if it is a file. Free it. */
char *ts_recipe_print(const TsSettings *steps, int count);
