/* Runs cases through the engine. */
#pragma once

#include "engine/engine.h"
#include "tests/support/case.h"

enum { EXIT_SKIPPED = 77 };

/* "cpu" gives every instruction set and "cuda" the GPU; ends with NULL. Ends the program as
 * skipped if there is no GPU. */
const TsBackend *const *backends_named(const char *name);

/* With the GPU, if there is one, and the fastest instruction set. */
TsContext *test_context(void);

/* Runs the job on this back end, whatever it asks for. False if it fails, or another does it. */
bool run_on(const TsBackend *backend, TsJob job, TsError *error);

/* Of the latest run_on or case_run. */
const TsReport *last_report(void);

/* What a job has measured, if its plan removes noise; else NULL. */
const TsNoise *kept_noise(const TsKeptGrids *kept, const TsPlan *plan);

/* Poison over the case's region, in the format of its result. */
Image case_new_result(const Case *test);

TsJob case_job(const Case *test, Image *source, Image *result);

/* Fails unless this very back end did the job, and wrote only the result's pixels. The caller
 * frees the result either way. */
bool case_run(const Case *test, const TsBackend *backend, Image *source, Image *result,
              TsError *error);
