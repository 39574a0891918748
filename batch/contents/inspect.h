/* Knows a file by its signature, and has that format's probe look into it. */
#pragma once

#include "batch/contents/contents.h"

/* Refuses a file that is not one picture, or that GIMP would misread beyond repair.
 * `gimp_minor` is 0 for GIMP 3.0, and 2 for 3.2. `strict` takes the time to find damage of which
 * GIMP would only warn. Clear the contents in any case. */
bool ts_contents_read(const char *path, int gimp_minor, bool strict, TsContents *contents,
                      GError **error);
