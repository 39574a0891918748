/* GIMP opens half a PNG or JPEG with a mere warning, and fills in the rest. */
#pragma once

#include <stdbool.h>

/* Whether the file starts as a PNG or JPEG and lacks its end mark. */
bool ts_file_is_truncated(const char *path);
