/* The presets' file in GIMP's profile: where it is, and how it is read and locked. */
#pragma once

#include "recipes/preset_file.h"

#define TS_PRESET_FILE_NAME "tessera-presets.txt"

/* GIMP's folder of settings. Without one there are only built-in presets. */
void ts_presets_use_profile(const char *folder);

/* The same, for a folder that takes time to find: `find` runs at first need, and may give NULL. */
void ts_presets_find_profile_by(char *(*find)(void));

/* As it is now. Never NULL: see its `trouble`. */
TsPresetFile *ts_profile_read(void);

/* Waits for other writers, and keeps them out until the descriptor is closed. Or -1. */
int ts_profile_lock(GError **error);
