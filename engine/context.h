/* All that the engine keeps from job to job. Jobs on any number of threads may share a context. */
#pragma once

#include "core/backend.h"
#include "platform/platform.h"

enum { TS_MAX_BACKENDS = 4, TS_REASONS_REMEMBERED = 16 };

/* What jobs have shown of one back end. */
typedef struct {
    char device[128]; /* for which the rest holds; empty if nothing is known */
    TsSpeed speed;
    double start_seconds;
    double log_corrections[TS_STAGE_KINDS]; /* of its estimates, by a pass's leading stage */
} TsLearned;

typedef struct {
    /* The last one computes on the host and runs everything: it finishes what others cannot. */
    const TsBackend *backends[TS_MAX_BACKENDS];
    int backend_count;
    int threads;
    size_t memory_bytes; /* a cap as by TESSERA_MEMORY_MB; 0 leaves it to that, or the default */

    TsLock lock; /* of the rest */
    TsLearned learned[TS_MAX_BACKENDS];
    double unsaved_learning;                /* how far that has moved, in e-folds */
    double savings_missed[TS_MAX_BACKENDS]; /* seconds, while a device was cold */
    TsError reasons_heard[TS_REASONS_REMEMBERED];
    unsigned reason_count;
} TsContext;

/* With these back ends, which end with NULL, and a thread for each core. */
void ts_context_init_with(TsContext *context, const TsBackend *const *backends);

/* With every back end that this build has, all cold. */
void ts_context_init(TsContext *context);

/* Starts each device, and waits. False, with the reason, if none works. */
bool ts_context_start_devices(const TsContext *context, TsError *error);

const TsBackend *ts_context_fallback(const TsContext *context);

/* Starts from what an earlier process learned of a back end, unless its numbers make no sense. */
void ts_context_recall(TsContext *context, int backend, const TsLearned *learned);

/* Copies what has been learned, and returns true, if it has moved enough since the last time. */
bool ts_context_take_news(TsContext *context, TsLearned learned[TS_MAX_BACKENDS]);

/* Whether the user has yet to hear this reason. It counts as heard afterwards. */
bool ts_context_reason_is_news(TsContext *context, const TsError *reason);
