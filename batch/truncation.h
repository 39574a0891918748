/* Finds outputs that an exporter left unfinished. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether it starts as a PNG or a JPEG, and does not end as one. */
bool ts_file_is_truncated(const char *path);
