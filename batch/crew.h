/* Runs a batch in several GIMPs, each of which gets a file whenever it is free. One that dies costs
 * only the file in hand. */
#pragma once

#include "batch/batch.h"

/* Turns the main context until no GIMP is left. Fails if files remain because none would start. */
bool ts_crew_run(const TsBatch *batch, const TsAudience *audience, GError **error);
