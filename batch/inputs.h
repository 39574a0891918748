/* The pictures that a request's paths stand for. */
#pragma once

#include "recipes/refusal.h"

typedef struct {
    char *path;
    char *name; /* below the folder that was given: its place among the outputs */
    char *tree; /* that folder, resolved, if the search was recursive; or NULL */
} TsInput;

/* Of TsInput, and not empty; or NULL. A recursive search follows links, but takes nothing from
 * `output_folder` and no folder twice. */
GArray *ts_inputs_list(const char *const *paths, bool recursive, const char *output_folder,
                       GError **error);
