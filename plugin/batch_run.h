/* Runs a batch that was planned in the plug-in. */
#pragma once

#include "batch/batch.h"

/* One job runs in this GIMP, and can be stopped between files. Any other number starts GIMPs of its
 * own, and fails if they do not start. The main context is turned meanwhile. */
bool ts_batch_run(const TsBatch *batch, const TsAudience *audience, GError **error);
