/* A request as one would type it. */
#pragma once

#include "batch/batch.h"

/* The `tessera` command that writes the same files, for the system's shell. The paths must be
 * absolute. Free it. */
char *ts_command_line(const TsRequest *request);
