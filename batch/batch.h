/* From what the user asked for to a list of inputs and outputs, before any picture is opened. */
#pragma once

#include "batch/outcome.h"
#include "recipes/recipe.h"

#define TS_DEFAULT_FOLDER "tessera-out"

typedef struct {
    const char *recipe;
    const char *const *paths; /* files and folders; ends with NULL */
    const char *folder;
    const char *format; /* an extension; NULL or empty keeps each input's */
    bool force;
} TsRequest;

typedef struct {
    TsRecipe *recipe;
    GPtrArray *inputs, *outputs; /* paths, in pairs */
    bool force;
    int owner; /* the id of the process that planned it: in Flatpak, the plug-in's means nothing */
    int existing; /* inputs left out, because their outputs are there already */
} TsBatch;

/* Checks the request and makes the output folder, or refuses all of it. An input that cannot be
 * read is listed like the others, to fail by itself. */
TsBatch *ts_batch_plan(const TsRequest *request, GError **error);

/* One with no files yet. */
TsBatch *ts_batch_new(const char *recipe, bool force, GError **error);
void ts_batch_free(TsBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsBatch, ts_batch_free)
