/* What the batch dialog's values and steps ask of the batch. */
#pragma once

#include "batch/batch.h"
#include "ui/steps.h"

/* The values of "compression". */
#define TS_COMPRESSION_AS_INPUT "as-input"
#define TS_COMPRESSION_CHOSEN "chosen"
#define TS_COMPRESSION_LOSSLESS "lossless"

/* A request with texts of its own, and absolute paths, so that it means the same anywhere. */
typedef struct {
    TsRequest request;
    char *recipe, *paths[2], *output, *format;
} TsErrand;

/* `values` is as in TsBatchDialogSetup. Refuses what is no local path, or no folder. */
TsErrand *ts_errand_new(GObject *values, const TsSteps *steps, GError **error);
void ts_errand_free(TsErrand *errand);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsErrand, ts_errand_free)

/* As people type or paste it: from the home folder, with a ~, or as a URI. NULL unless it is local.
 * Free it. */
char *ts_typed_path(const char *text);

/* An empty format is each input's. */
bool ts_format_has_quality(const char *format);
