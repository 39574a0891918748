/* Starting points for real jobs. */
#pragma once

#include "core/filter.h"

/* A choice is given by its key, in `text`. */
typedef struct {
    const char *key;
    double number;
    const char *text;
} TsPresetValue;

typedef struct {
    const char *label;
    const char *filter;
    TsPresetValue values[5]; /* those that differ from the defaults; ends with an empty one */
} TsPreset;

/* Ends with an empty one. */
extern const TsPreset ts_presets[];

/* `filter` is the one that the preset names. */
TsSettings ts_preset_settings(const TsPreset *preset, const TsFilter *filter);
