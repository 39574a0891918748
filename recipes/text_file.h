/* A user's small file of settings, which must not come to harm. */
#pragma once

#include "recipes/refusal.h"

enum { TS_MAX_TEXT_FILE_BYTES = 1 << 20 };

/* Appends its bytes; a missing file has none. One that fails here must not be replaced. */
bool ts_text_file_read(const char *path, GString *bytes, GError **error);

/* Whole, or not at all, and with its folder if need be. A link stays one, and so does the mode. */
bool ts_text_file_replace(const char *path, const GString *bytes, GError **error);
