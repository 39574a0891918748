/* The frame of a test program that tries seeded random cases of each filter on a back end. */
#pragma once

#include "tests/support/run.h"

/* May change the case, which is printed as it stands after a failure. `backends` ends with NULL. */
typedef bool Trial(Case *test, const TsBackend *const *backends, TsError *error);

/* Takes BACKEND [FILTER] [--cases N] [--seed S] [--only CASE] [--verbose]; returns the exit status.
 */
int run_trials(int argc, char **argv, int usual_cases, Trial *trial);

/* Puts a name before the error's message, and returns false. */
bool blame(const char *name, TsError *error);
