/* Where a path really leads, whatever links and dots are in it. */
#pragma once

#include <stdbool.h>

/* Absolute and without links, even if its end does not exist yet. Free it. */
char *ts_path_resolve(const char *path);

/* Both are resolved. A folder is within itself. */
bool ts_path_is_within(const char *path, const char *folder);
