/* From what the user asked for to a list of inputs and outputs, before any picture is opened. */
#pragma once

#include "batch/outcome.h"
#include "recipes/recipe.h"

#define TS_DEFAULT_FOLDER "tessera-out"

enum { TS_MAX_QUALITY = 100, TS_MAX_JOBS = 256 };

/* How each file is written. */
typedef struct {
    bool force, strict, lossless;
    int quality; /* from 1; 0 if not given */
} TsOptions;

typedef struct {
    const char *recipe;
    const char *const *paths; /* files and folders; ends with NULL */
    const char *folder;
    const char *format; /* an extension; NULL or empty keeps each input's */
    TsOptions options;
    int jobs; /* 0 leaves it to the machine and the files */
    bool recursive;
    bool dry_run; /* planning then writes nothing, and the batch is not to be run */
} TsRequest;

typedef struct {
    TsRecipe *recipe;
    char *recipe_text;
    GPtrArray *inputs, *outputs; /* paths, in pairs */
    TsOptions options;
    int jobs;     /* as requested */
    char *owner;  /* of its drafts; from the planner, as in Flatpak a plug-in's id means nothing */
    int existing; /* inputs left out, because their outputs are there already */
} TsBatch;

/* Checks the request and makes the output folder, or refuses all of it. An input that cannot be
 * read is listed like the others, to fail by itself. */
TsBatch *ts_batch_plan(const TsRequest *request, GError **error);

/* A line for each file: "input -> output". Free it. */
char *ts_batch_listing(const TsBatch *batch);

/* What may not be read as it was meant, each thing once: to be told before the first file. */
GStrv ts_batch_doubts(const TsBatch *batch);

/* One with no files yet. */
TsBatch *ts_batch_new(const char *recipe, TsOptions options, GError **error);
void ts_batch_free(TsBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsBatch, ts_batch_free)
