/* A folder of the package is the model of what belongs in one of the user's. */
#pragma once

#include "core/error.h"

typedef struct {
    char text[1024]; /* MAX_PATH characters, of three bytes */
} TsPath;

/* Or `name` itself, if that is absolute. */
TsPath ts_path_in(TsPath folder, const char *name);

bool ts_tree_copy(const TsPath *model, const TsPath *place, TsError *error);

/* Only the model's files, and its folders once they are empty. */
bool ts_tree_remove(const TsPath *model, const TsPath *place, TsError *error);
