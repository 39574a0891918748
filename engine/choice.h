/* Which back end takes a job. All of this is thread-safe. */
#pragma once

#include "engine/round.h"

/* The job's own choice, with `auto` replaced by what TESSERA_BACKEND says. */
TsBackendChoice ts_backend_asked(const TsJob *job);

/* Starts CUDA if that is worth it. Fills in the report's start time and reason. */
const TsBackend *ts_backend_choose(const TsJob *job, TsReport *report);

/* Corrects later estimates by what some tiles of this pass really took. */
void ts_backend_learn(const TsBackend *backend, const TsPass *pass, const TsRoundResult *round);

/* Starts CUDA in the background once the jobs so far would have gained enough from it. */
void ts_backend_warm_up_if_due(void);

/* Whether the user has yet to hear this reason. It counts as heard afterwards. */
bool ts_reason_is_news(const TsError *reason);
