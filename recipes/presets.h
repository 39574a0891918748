/* Recipes with names: the built-in ones, and the user's own. A name's letter case does not count.
 */
#pragma once

#include "recipes/profile.h"

/* Its texts are valid UTF-8, and never NULL but for `damage`. */
typedef struct {
    char *name; /* a built-in one's is in English, for a dialog to translate */
    char *recipe;
    bool is_own;
    char *damage; /* where and what it is; NULL if the recipe parses */
} TsPreset;

/* The built-in ones, and then the user's in the order of their file, which is read anew. A file
 * that cannot be read is listed as one damaged preset. The array frees them. */
GPtrArray *ts_presets_list(void);

/* The one in the list that a recipe means by this name, or NULL. */
const TsPreset *ts_presets_find(const GPtrArray *presets, const char *name);

/* Each changes one of the user's own, or else nothing: it refuses to break a preset that names this
 * one. Saving replaces a sound one of that name, and renaming replaces none. */
bool ts_preset_save(const char *name, const char *recipe, GError **error);
bool ts_preset_rename(const char *old_name, const char *new_name, GError **error);
bool ts_preset_delete(const char *name, GError **error);
