/* What became of a batch's files. */
#pragma once

#include <gio/gio.h>

typedef enum { TS_FILE_WRITTEN, TS_FILE_SKIPPED, TS_FILE_FAILED, TS_FILE_OUTCOMES } TsFileOutcome;

typedef struct {
    guint index; /* in the batch */
    TsFileOutcome outcome;
    char *warning, *failure; /* or NULL */
} TsFileReport;

/* Who follows a batch as it runs. */
typedef struct {
    /* Once for each file that was tried, in the batch's order. */
    void (*hear)(const TsFileReport *report, void *context);
    /* Optional. It also counts files that have overtaken others. */
    void (*count)(guint done, void *context);
    void *context;
    GCancellable *stop; /* optional; to be cancelled on the same thread */
} TsAudience;
