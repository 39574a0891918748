/* Whether GIMP did as it was asked. */
#pragma once

#include "core/error.h"

/* Some calls may fail, such as the one that looks for the module: GIMP is not to show that. */
void ts_expect_failing_calls(void);

/* For the calls that return nothing. */
bool ts_last_call_succeeded(void);

/* Fails with GIMP's last error. */
bool ts_blame_gimp(TsError *error);
