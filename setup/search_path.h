#pragma once

#include <stdbool.h>

/* Puts a folder on the user's PATH, or takes it off. The rest stays as it is written. */
bool ts_search_path_set(const char *folder, bool is_wanted);
