/* Starting points for real jobs. */
#pragma once

typedef struct {
    const char *name; /* in English, as recipes have it; a dialog translates it */
    const char *recipe;
    const char *former_name; /* if not NULL, recipes may use that too */
} TsBuiltInPreset;

/* Ends with an empty one. */
extern const TsBuiltInPreset ts_built_in_presets[];

/* In any letter case; NULL if there is none. */
const TsBuiltInPreset *ts_built_in_find(const char *name);
