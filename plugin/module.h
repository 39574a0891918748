/* Words with the GEGL module that concern no picture. */
#pragma once

#include <stdbool.h>

/* In GIMP's process, and of this version. */
bool ts_module_is_loaded(void);

/* Whether a script may be waiting for this plug-in's return values. True in case of doubt. */
bool ts_module_sees_caller(void);

/* See gegl/history.h. */
void ts_module_rename_repeat(const char *procedure, const char *name);
